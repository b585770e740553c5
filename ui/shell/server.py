"""What is done once for the whole server, before the first visit."""

from __future__ import annotations

import gc
import sys
from functools import cache
from importlib import import_module
from threading import Lock, Timer

from streamlit import config, net_util

from ..state.state import PAGES

SWEEP_SECONDS = 2.0
STEP_SECONDS = 0.03
_preparing = Lock()
_sweeping = Lock()


def prepare() -> None:
    with _preparing:
        _prepared()


@cache
def _prepared() -> None:
    # To judge an origin that differs from the Host header, as it does behind some proxies,
    # Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Two visits that import at once can each wait for the other's half-made package, and Python
    # then gives one of them an ImportError.
    for page in PAGES:
        import_module(f"pages.{page}")
    import_module("ui.data.lacking")
    # Before each step Streamlit would search all its options six times for the same theme.
    config.get_options_for_section = cache(config.get_options_for_section)
    # A collection stalls the whole class. The libraries are loaded for good and need no searching,
    # and most of a step's objects are gone before a rarer one would look at them.
    gc.freeze()
    gc.set_threshold(30_000, 10, 20)
    # A step is short enough to finish in one turn. Steps that take turns all finish late.
    sys.setswitchinterval(STEP_SECONDS)


def sweep_soon() -> None:
    """Frees the tables of those who have left, with one collection for all who leave together."""

    def sweep() -> None:
        _sweeping.release()
        gc.collect()

    if _sweeping.acquire(blocking=False):
        timer = Timer(SWEEP_SECONDS, sweep)
        timer.daemon = True
        timer.start()
