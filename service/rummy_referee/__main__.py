"""Starting and stopping the command. Status 1 is a verdict, so any other stop must give 2."""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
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
