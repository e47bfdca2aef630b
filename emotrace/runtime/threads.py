"""The threads that run the encoder."""

import os
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache


@cache
def thread_count(threads: int | None) -> int:
    """By default, one for each core within the affinity mask and a container's quota."""
    if threads is not None:
        return threads
    from loky import cpu_count  # slow to import, and not needed for a line of text

    return cpu_count()


@cache
def shared_pool(threads: int) -> Executor | None:
    """The process's pool of that size, or None if the caller's own thread is all it may use."""
    return ThreadPoolExecutor(threads, "emotrace") if threads > 1 else None


if hasattr(os, "register_at_fork"):  # a child has its parent's pools, but not their threads
    os.register_at_fork(after_in_child=shared_pool.cache_clear)
    os.register_at_fork(after_in_child=thread_count.cache_clear)  # and may be given other cores
