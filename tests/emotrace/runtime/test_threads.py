import multiprocessing
import threading

import pytest

from emotrace import Analyzer, EmotraceError
from emotrace.runtime.threads import shared_pool, thread_count

TURNS = [("Ana", "Hello" + " there" * length) for length in range(30)]


@pytest.fixture(autouse=True)
def _fresh_pools():
    shared_pool.cache_clear()
    thread_count.cache_clear()
    yield
    shared_pool.cache_clear()
    thread_count.cache_clear()


def threads_used(analyzer):
    used, encoder = set(), analyzer.bundle.encoder

    def watched(ids):
        used.add(threading.current_thread())
        return encoder(ids)

    analyzer.bundle.encoder = watched
    for _ in range(3):
        analyzer.analyze(TURNS)
    return used


def test_the_default_follows_the_cores_that_the_process_may_use(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda _: 2)
    used = threads_used(Analyzer())
    assert len(used) <= 2
    assert threading.current_thread() not in used


def test_one_thread_is_the_callers_own():
    assert threads_used(Analyzer(threads=1)) == {threading.current_thread()}


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_starts_threads_of_its_own():
    analyzer = Analyzer(threads=2)
    analyzer.analyze(TURNS)
    child = multiprocessing.get_context("fork").Process(target=analyzer.analyze, args=[TURNS])
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_an_abandoned_run_leaves_no_work_behind():
    analyzer, started, gate = Analyzer(threads=2), [], threading.Event()
    encoder = analyzer.bundle.encoder

    def held(ids):
        started.append(ids)
        gate.wait(60)
        return encoder(ids)

    def conversations():
        yield TURNS
        raise EmotraceError("a bad row")

    analyzer.bundle.encoder = held
    with pytest.raises(EmotraceError):
        list(analyzer.analyze_many(conversations()))
    gate.set()
    shared_pool(2).shutdown()
    assert len(started) <= 2
