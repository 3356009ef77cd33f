"""Ctrl-C and its kin, which stop the command by raising KeyboardInterrupt once."""

import signal
import sys
import threading
from typing import Any

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_SECONDS_TO_TRY_AGAIN = 0.05

was_asked = threading.Event()
"""A library may turn the interrupt into an error of its own, which this tells from a fault."""


def heed_signals() -> None:
    sys.unraisablehook = _stop_again_if_dropped
    for each in _SIGNALS:
        if signal.getsignal(each) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(each, _stop_once)


def ignore_signals() -> None:
    """It uses SIG_IGN, since Python removes any handler written in Python as it exits."""
    for each in _SIGNALS:
        signal.signal(each, signal.SIG_IGN)


def _do_nothing(*_: object) -> None:
    return


def _stop_once(*_: object) -> None:
    """A second signal would break into the cleaning up that the first began."""
    # SIG_IGN would make Python complain of a signal that is already on its way.
    for each in _SIGNALS:
        signal.signal(each, _do_nothing)
    was_asked.set()
    raise KeyboardInterrupt


def _stop_again_if_dropped(dropped: Any) -> None:
    """Python drops what is raised while an object is being finalised."""
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)
        return
    signal.signal(signal.SIGINT, _stop_once)
    timer = threading.Timer(_SECONDS_TO_TRY_AGAIN, signal.raise_signal, [signal.SIGINT])
    timer.daemon = True
    timer.start()
