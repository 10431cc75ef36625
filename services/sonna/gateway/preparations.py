"""The preparations that this gateway runs in the background, one at a time."""

import asyncio
import logging
from contextlib import suppress

from sonna.errors import Conflict, Mistake
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.clock import now, offload
from sonna.runtime.service import Ports
from sonna.runtime.tasks import cancel, spawn
from sonna.settings import load
from sonna.works.preparing.journal import Journal, waiting_works
from sonna.works.preparing.run import checker_for, prepare, status_of

LOOK_EVERY_S = 30

log = logging.getLogger(__name__)


class Preparations:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()

    async def start(self, ports: Ports, work_id: str) -> None:
        """Does nothing to one that is under way, here or in another process."""
        status = await offload(status_of, ports, work_id)
        if not await offload(ports.library.is_added, work_id):
            raise Conflict(
                f"{work_id} ships with Sonna: only a work that you added can be prepared", code="shipped_work"
            )
        await offload(lambda: checker_for(load(ModelSettings).preparer))
        if status.state == "running" or work_id in self._tasks:
            return
        queued = status.model_copy(update={"state": "waiting", "cause": None, "detail": None, "resumes_at": None})
        await offload(Journal(ports.home, work_id).report, queued)
        if work_id not in self._tasks:
            self._tasks[work_id] = spawn(self._prepare(ports, work_id))
            self._tasks[work_id].add_done_callback(lambda _: self._tasks.pop(work_id))

    async def start_if_possible(self, ports: Ports, work_id: str) -> None:
        try:
            if (await offload(load, ModelSettings)).preparer != OFFLINE:
                await self.start(ports, work_id)
        except Mistake as mistake:
            log.warning("%s is not being prepared: %s", work_id, mistake)

    async def stop(self, ports: Ports, work_id: str) -> None:
        await cancel([self._tasks[work_id]] if work_id in self._tasks else [])
        status = await offload(status_of, ports, work_id)
        if status.state == "running":
            raise Conflict(f"another process is preparing {work_id}: stop it there", code="being_prepared")
        if status.state == "waiting":
            stopped = status.model_copy(update={"state": "stopped", "cause": None, "detail": None, "resumes_at": None})
            await offload(Journal(ports.home, work_id).report, stopped)

    async def keep_going(self, ports: Ports) -> None:
        """Takes up those that were interrupted, and those whose wait is over."""
        try:
            while True:
                for work_id, status in await offload(waiting_works, ports.home):
                    if status.resumes_at is None or status.resumes_at <= now():
                        await self.start_if_possible(ports, work_id)
                await asyncio.sleep(LOOK_EVERY_S)
        finally:
            await cancel(self._tasks.values())

    async def _prepare(self, ports: Ports, work_id: str) -> None:
        async with self._turn:
            try:
                with suppress(Conflict):
                    status = await prepare(ports, work_id, (await offload(load, ModelSettings)).preparer)
                    log.info("%s is %s%s", work_id, status.state, f": {status.detail}" if status.detail else "")
            except Mistake as mistake:
                log.warning("%s is not being prepared: %s", work_id, mistake)
