"""Ways to make imports quicker."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_for_ever() -> Iterator[None]:
    """Imports make many objects and little garbage, so the collector is kept off them, now and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def hidden(package: str) -> Iterator[None]:
    """Meanwhile its import fails, unless it has been imported already."""
    sys.modules.setdefault(package, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[package] is None:
            del sys.modules[package]
