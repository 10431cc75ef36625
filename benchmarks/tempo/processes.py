"""The servers under test, each a process of its own that gets none of the caller's settings."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.tempo.figures import Spoilt
from harness.fleet.replicas import FOREIGN

SONNA = Path(sys.executable).with_name("sonna")
_QUIET_S = 0.1


@dataclass(frozen=True)
class Running:
    url: str
    ready_s: float
    folder: Path
    environment: Mapping[str, str]
    family: Sequence[psutil.Process]
    """The process and its descendants, such as the embedded Redis."""

    def cpu_s(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.family)

    def resident_bytes(self) -> int:
        return sum(each.memory_info().rss for each in self.family)

    async def quiet(self) -> None:
        """Returns once it has stopped working, so that what is left of its turn slows nobody else's."""
        before = -1.0
        while (used := self.cpu_s()) - before > _QUIET_S / 5:
            before = used
            await asyncio.sleep(_QUIET_S)

    async def command(self, *arguments: str | Path) -> bytes:
        """Runs `sonna` on the same home, and gives what it printed."""
        process = await asyncio.create_subprocess_exec(
            SONNA, *arguments, cwd=self.folder, env=self.environment, stdout=asyncio.subprocess.PIPE
        )
        said, _ = await process.communicate()
        if process.returncode:
            raise Spoilt(f"sonna {arguments[0]} failed: {said.decode()[-500:]}")
        return said


@asynccontextmanager
async def running(command: Sequence[str | Path], settings: Mapping[str, str]) -> AsyncIterator[Running]:
    """Ready is when it prints its address."""
    with tempfile.TemporaryDirectory(prefix="sonna-bench-") as name, (Path(name) / "stderr").open("w+") as errors:
        environment = {key: value for key, value in os.environ.items() if not key.startswith(FOREIGN)}
        environment |= {"SONNA_HOME": f"{name}/home", "SONNA_WIKI_URL": "off", "NO_PROXY": "127.0.0.1", **settings}
        began = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            *command, cwd=name, env=environment, stdout=asyncio.subprocess.PIPE, stderr=errors
        )
        try:
            async for line in process.stdout:
                if address := re.search(rb"is running at (\S+)", line):
                    break
            else:
                raise Spoilt(f"{command[0]} did not start: {Path(errors.name).read_text()[-2000:]}")
            ready_s, parent = time.perf_counter() - began, psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            yield Running(address[1].decode(), ready_s, Path(name), environment, family)
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()


def sonna_up(settings: Mapping[str, str] | None = None):
    """On a new home, so on an embedded Redis that writes every commit to disk."""
    return running([SONNA, "up", "--port", "0"], settings or {})
