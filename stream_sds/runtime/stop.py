"""SIGTERM and Ctrl-C as a flag. An exception from a handler would lose a batch being read."""

import signal
import time


class Stop:
    def __init__(self) -> None:
        self.is_requested = False

    def request(self, *_: object) -> None:
        self.is_requested = True

    def on_signals(self) -> "Stop":
        signal.signal(signal.SIGTERM, self.request)
        signal.signal(signal.SIGINT, self.request)
        return self

    def sleep(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.is_requested and (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
