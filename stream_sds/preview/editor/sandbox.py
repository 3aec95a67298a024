"""Tries edits in a process of their own, so that a slow or greedy one costs only that process.

Both ways a message is one line of JSON. The first to the process is the captured sample.
"""

import asyncio
import os
import resource
import signal
import sys
from contextlib import suppress

import msgspec

from stream_sds.preview.editor.evaluation import Evaluator
from stream_sds.preview.editor.messages import Answer, Captured, Edit, Problem

CPU_LIMIT_SECONDS = 30.0
MEMORY_LIMIT_BYTES = 2 * 2**30

# Enough to find Python's libraries and the cache of compiled rules.
_KEPT_VARIABLES = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "XDG_CACHE_HOME")
_TOO_COSTLY = Problem(
    "This took too much time or memory, and was stopped. Simplify the rules or shorten the sample."
)


class Sandbox:
    def __init__(self, captured: Captured, cpu_limit_seconds: float = CPU_LIMIT_SECONDS) -> None:
        self._first_line = _line(captured)
        self._cpu_limit_seconds = cpu_limit_seconds
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def answer(self, edit: Edit) -> bytes:
        """An `Answer`, as JSON."""
        async with self._turn:
            message = _line(edit)
            if self._process is None or self._process.returncode is not None:
                self._process, message = await self._start(), self._first_line + message
            assert self._process.stdin and self._process.stdout
            self._process.stdin.write(message)
            with suppress(asyncio.IncompleteReadError):
                return await self._process.stdout.readuntil()
            await self.stop()
            return _line(Answer(problem=_TOO_COSTLY))

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _start(self) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, str(self._cpu_limit_seconds)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,  # A traceback might quote an event.
            env={name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
            limit=MEMORY_LIMIT_BYTES,
        )


def _line(message: msgspec.Struct) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def _serve(cpu_limit_seconds: float) -> None:
    with suppress(ValueError):  # macOS has no such limit, and a lower one cannot be raised.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    evaluator = Evaluator(msgspec.json.decode(sys.stdin.buffer.readline(), type=Captured))
    for line in sys.stdin.buffer:
        # Nothing handles the timer's signal, so it ends the process even inside C code.
        signal.setitimer(signal.ITIMER_PROF, cpu_limit_seconds)
        try:
            answer = _line(evaluator.answer(msgspec.json.decode(line, type=Edit)))
        except MemoryError:
            raise
        except Exception as error:
            fault = f"The preview failed with {type(error).__name__}, a fault in stream-sds."
            answer = _line(Answer(problem=Problem(fault)))
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
