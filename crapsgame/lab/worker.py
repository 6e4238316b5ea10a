"""The process behind a Job: reads tasks from standard input, and writes events to the output."""

import os
import pickle
import signal
import sys
import time

NICENESS = 10
REPORT_SECONDS = 0.1


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server ends this quietly too
    from crapsgame.engine import InvalidSetting

    from .jobs import Event, Finished, Refused, Working

    reported = time.monotonic()

    def send(event: Event | Refused) -> None:
        try:
            sys.stdout.buffer.write(pickle.dumps(event))
            sys.stdout.buffer.flush()
        except OSError:  # the server is gone
            os._exit(1)

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            send(Working(done))

    while True:
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:  # the server is gone
            return
        try:
            send(Finished(function(*arguments, progress)))
        except InvalidSetting as fault:
            send(Refused(fault.key, fault.message))


if __name__ == "__main__":
    main()
