"""Starting and stopping the command. Status 1 is a verdict, so any other stop must give 2."""

import os
import sys

from rummy_referee.stopping import heed_signals, ignore_signals, was_asked


def main() -> None:
    try:
        heed_signals()
        _run()
    except (KeyboardInterrupt, OSError):
        os._exit(2)  # Python would flush a broken pipe again, and print a traceback.
    except Exception:
        if was_asked.is_set():
            os._exit(2)
        raise


def _run() -> None:
    from rummy_referee import cli

    try:
        cli.main()
    finally:
        if sys.stdout:
            sys.stdout.flush()
        ignore_signals()  # All has been said, and Python is about to clean up.


if __name__ == "__main__":
    main()
