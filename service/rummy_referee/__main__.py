"""Starting and stopping the command. Status 1 is a verdict, so any other stop must give 2."""

import os
import signal
import sys

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def _stop_once(*_: object) -> None:
    """A second signal would break into the cleaning up that the first began."""
    for each in _STOPS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    for each in _STOPS:
        if signal.getsignal(each) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(each, _stop_once)
    try:
        from rummy_referee import cli

        try:
            cli.main()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except (KeyboardInterrupt, OSError):
        os._exit(2)  # Python would flush a broken pipe again, and print a traceback.


if __name__ == "__main__":
    main()
