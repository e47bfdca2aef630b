"""Keeping the libraries' notices out of users' way."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import datasets
import transformers
from pytorch_lightning.utilities.warnings import PossibleUserWarning


@contextmanager
def quiet_libraries() -> Iterator[None]:
    """Hide notices that users can do nothing about."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    datasets.disable_progress_bars()
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.WARNING)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PossibleUserWarning)
        for harmless in (
            ".*args parameter",
            "Checkpoint directory",
            ".*LeafSpec",
            ".*transfer_batch_to_device",
        ):
            warnings.filterwarnings("ignore", harmless)
        warnings.filterwarnings("ignore", module="pytorch_lightning.cli")
        yield
