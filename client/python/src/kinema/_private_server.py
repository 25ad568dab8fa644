"""A kinema-server of this process's own, on a socket that only this user can reach."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
import weakref
from pathlib import Path
from typing import IO

from kinema._errors import UnavailableError
from kinema._values import FilePath

# However the owner ends, its pipe closes and the server stops. This shell is left to tidy up.
_KEEPER = 'folder=$1; shift; "$@"; rm -f "$folder/grpc"; rmdir "$folder"'
# A socket's path is short, and gRPC reads it as a URI.
_SUITS_SOCKET = re.compile(r"/(?!/)[A-Za-z0-9/._-]{1,70}")
_LOG_TAIL_BYTES = 2000


class PrivateServer:
    """Ends on `stop`, when it is collected, or with the process, even one that is killed."""

    def __init__(self, program: FilePath | None, threads: int | None) -> None:
        found = shutil.which("kinema-server" if program is None else os.fspath(program))
        if found is None:
            missing = "no kinema-server on PATH" if program is None else f"no program {program}"
            raise UnavailableError(
                f"there is {missing}; give its path as program=, or name a server with "
                "address= or KINEMA_SERVER",
                "UNAVAILABLE",
            )
        parent = tempfile.gettempdir()
        folder = tempfile.mkdtemp(
            "", "kinema-", parent if _SUITS_SOCKET.fullmatch(parent) else "/tmp"
        )
        self.address = f"unix:{folder}/grpc"
        command = [found, "--ignore-environment", "--stop-on-eof", "--web=off"]
        command.append(f"--listen={self.address}")
        if threads is not None:
            command.append(f"--threads={threads}")
        # A file, since a pipe that nobody reads would stall the server.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        process = subprocess.Popen(
            ["/bin/sh", "-c", _KEEPER, "kinema-keeper", folder, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            # Ctrl-C is for the owner to act on.
            start_new_session=True,
        )
        self.stop = weakref.finalize(self, _stop, process, self._log, Path(folder), os.getpid())
        try:
            if not any(line.startswith(b"grpc ") for line in process.stdout or ()):
                raise UnavailableError(f"{found} did not start: {self._log_tail()}", "UNAVAILABLE")
        except BaseException:
            self.stop()
            raise

    def explain_loss(self) -> str:
        tail = self._log_tail()
        return "the private server stopped unexpectedly" + (tail and f"; its log ends:\n{tail}")

    def _log_tail(self) -> str:
        start = max(os.fstat(self._log.fileno()).st_size - _LOG_TAIL_BYTES, 0)
        return os.pread(self._log.fileno(), _LOG_TAIL_BYTES, start).decode(errors="replace").strip()


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], folder: Path, owner: int) -> None:
    # A forked child inherits the finalizer, but not the server.
    if os.getpid() != owner:
        return
    with process, log, contextlib.suppress(ProcessLookupError):
        # It keeps nothing, so there is no step worth waiting for.
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    shutil.rmtree(folder, ignore_errors=True)
