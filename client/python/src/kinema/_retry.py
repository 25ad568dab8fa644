"""When to try a call again."""

import os
import random
import secrets
import threading
import time

from kinema._errors import Error, UnavailableError

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 0.5
# The caller's seeded `random` must not depend on the network.
_JITTER = random.SystemRandom()


def new_id() -> str:
    return secrets.token_hex(12)


class _Caller(threading.local):
    def __init__(self) -> None:
        self.name = new_id()
        self.count = 0


_CALLER = _Caller()


def new_request_id() -> str:
    """Numbered for this thread, so that other callers cannot crowd out its receipt."""
    _CALLER.count += 1
    # A forked process has a copy of both.
    return f"@{_CALLER.name}-{os.getpid()}/{_CALLER.count}"


def means_lost_server(code: str, message: str) -> bool:
    """As `wire::IsLoss`. A stopping server cancels calls, and a proxy resets their streams."""
    if code in {"UNKNOWN", "INTERNAL"}:
        return (
            message.startswith(("Stream removed", "No status received")) or "RST_STREAM" in message
        )
    return code in {"UNAVAILABLE", "CANCELLED"}


class Patience:
    """How long to go on trying for a server that is away."""

    def __init__(self, seconds: float, stopped: threading.Event) -> None:
        self._seconds = seconds
        self._stopped = stopped
        self.renew()

    def renew(self) -> None:
        """The server is back."""
        self._end: float | None = None
        self._pause = _FIRST_PAUSE

    def wait_to_retry(self, failure: Error) -> bool:
        """Whether `failure` is worth another try. A stop ends the wait early."""
        if not isinstance(failure, UnavailableError):
            return False
        now = time.monotonic()
        if self._end is None:
            self._end = now + self._seconds
        if now >= self._end:
            return False
        self._stopped.wait(min(self._pause * _JITTER.uniform(0.5, 1), self._end - now))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        return True
