"""Runs functions in a child process that may crash, hang or fill the memory without harming the caller.

Each calling thread has its own child, which lasts from call to call. So any executor can run these calls.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")

_POLL_SECONDS = 0.05
_PR_SET_PDEATHSIG = 1
_START = "import sys; sys.path[0] = sys.argv[1]; from ascsim._isolation import serve; serve(int(sys.argv[2]))"
# A child's runs must not replace the search's own files.
_WITHHELD = ("ASCSIM_REPORT", "ASCSIM_HTML", "ASCSIM_TRACE", "ASCSIM_BREAK")


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory_mib: int


class Stopped(Exception):
    """`kind` is "timeout", "memory" or "crash"."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class _Child:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        # The children run side by side, so each takes one thread.
        environment = {"ASCSIM_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        environment |= {name: value for name, value in os.environ.items() if name not in _WITHHELD}
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, str(Path(__file__).parents[1]), str(theirs.fileno())],
            env=environment,
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self.log,
            start_new_session=True,
        )
        theirs.close()
        self.stop = weakref.finalize(self, _end, self.process, self.log.close)

    def memory_mib(self) -> int:
        with contextlib.suppress(psutil.Error):
            own = psutil.Process(self.process.pid)
            return sum(process.memory_info().rss for process in [own, *own.children(recursive=True)]) >> 20
        return 0

    def call(self, limits: Limits, task: object) -> tuple[str, Any]:
        try:
            self.connection.send(task)
            spent, last, timed = 0.0, time.monotonic(), False
            while True:
                answered = self.connection.poll(_POLL_SECONDS)
                now = time.monotonic()
                spent, last = spent + (now - last if timed else 0), now
                if answered:
                    word, value = self.connection.recv()
                    if word != "timed":
                        return word, value
                    timed = value
                elif spent > limits.seconds:
                    raise Stopped("timeout", f"it did not end within {limits.seconds:g} s")
                elif timed and self.memory_mib() > limits.memory_mib:
                    raise Stopped("memory", f"it used more than {limits.memory_mib} MiB")
        except (EOFError, ConnectionError):
            self.log.seek(0)
            said = self.log.read().decode(errors="replace").strip()[-500:]
            raise Stopped("crash", f"{describe_status(self.process.wait())}\n{said}".strip()) from None


def _end(process: "subprocess.Popen[bytes]", close_log: Callable[[], None]) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    close_log()


_thread = threading.local()
_children: "weakref.WeakKeyDictionary[_Child, threading.Thread]" = weakref.WeakKeyDictionary()
_parent: Connection | None = None


def describe_status(status: int) -> str:
    return f"it was killed by {signal.Signals(-status).name}" if status < 0 else f"it exited with status {status}"


def isolated(limits: Limits, function: Callable[..., T], *arguments: object) -> T:
    """Raises Stopped, or what the function raised."""
    child = getattr(_thread, "child", None)

    if child is None or not child.stop.alive:
        child = _thread.child = _Child()
        _children[child] = threading.current_thread()
    try:
        word, value = child.call(limits, (function, arguments))
    except BaseException:
        child.stop()
        raise
    if word == "raised":
        raise value
    return value  # type: ignore[no-any-return]


def stop_children(thread_prefix: str) -> None:
    for child, thread in list(_children.items()):
        if thread.name.startswith(thread_prefix):
            child.stop()


@contextlib.contextmanager
def limited() -> Iterator[None]:
    """In the child: the limits hold only for what runs inside, so that they need no room for builds and imports."""
    assert _parent is not None
    _parent.send(("timed", True))
    try:
        yield
    finally:
        _parent.send(("timed", False))


def die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def serve(descriptor: int) -> None:
    global _parent
    die_with_parent()
    os.set_inheritable(descriptor, False)
    _parent = Connection(descriptor)
    with contextlib.suppress(EOFError):
        while True:
            function, arguments = _parent.recv()
            try:
                answer = "returned", function(*arguments)
            except Exception as error:
                answer = "raised", error
            _parent.send(answer)
