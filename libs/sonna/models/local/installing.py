"""From a name to a model that answers: its weights, llama.cpp, a running server, and its speed."""

import logging
import threading
import time
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Literal

from sonna.models.local import memory, readiness, speed, weights
from sonna.models.local.catalogue import LocalModel
from sonna.models.local.problems import Problem
from sonna.models.local.program import llama_server
from sonna.models.local.server import POLL_S, Address, Server
from sonna.storage import DiskFull

Stage = Literal["downloading", "verifying", "fetching_program", "starting", "measuring"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Step:
    stage: Stage
    done_bytes: int | None = None
    total_bytes: int | None = None


def install(model: LocalModel, report: Callable[[Step], None], *, afresh: bool = False) -> Server:
    """Does what is still to be done, and gives a share in the running server. `report` may raise, to stop it.

    `afresh` also verifies a file that seems whole, and measures a speed that is known.
    """

    def fetch(*, recheck: bool) -> bool:
        return weights.fetch(model, lambda *step: report(Step(*step)), recheck=recheck)

    def started() -> Server:
        server = Server(model)
        try:
            address = _answering(server, report)
            if model.kind == "chat" and (afresh or speed.known(model) is None):
                report(Step("measuring"))
                speed.measure(model, address)
        except BaseException:
            server.close()
            raise
        return server

    if not weights.is_whole(model):
        memory.require_fit(model)
    checked = fetch(recheck=afresh) or afresh
    report(Step("fetching_program"))
    llama_server()
    try:
        return started()
    except Problem as problem:
        # A disk can spoil a file without changing its date.
        if problem.code != "server" or checked or not fetch(recheck=True):
            raise
    return started()


def _answering(server: Server, report: Callable[[Step], None]) -> Address:
    while (address := server.poll()) is None:
        report(Step("starting"))
        time.sleep(POLL_S)
    return address


class _Stopped(Exception):
    pass


class Installation:
    """`install`, in a thread that does not hold up the process's exit.

    It keeps the server running until `stop`, unless the model is too slow for turns and so is seldom called.
    """

    def __init__(self, model: LocalModel) -> None:
        self.model = model
        self.step: Step | None = Step("starting" if weights.is_whole(model) else "downloading")
        """None once it has ended."""
        self.problem: Problem | None = None
        self._stopping = threading.Event()
        threading.Thread(target=self._run, daemon=True, name=f"install {model.name}").start()

    def stop(self) -> None:
        self._stopping.set()

    def _report(self, step: Step) -> None:
        if self._stopping.is_set():
            raise _Stopped
        if step.stage == "downloading" and self.step == Step("downloading"):
            log.info("Downloading %s. Sonna answers without it meanwhile", self.model.title)
        self.step = step

    def _run(self) -> None:
        try:
            with install(self.model, self._report):
                self.step = None
                if not readiness.only_prepares(self.model.setting):
                    self._stopping.wait()
        except _Stopped:
            pass
        except (Problem, DiskFull) as failure:
            log.error("%s", failure)
            self.problem = failure if isinstance(failure, Problem) else Problem("disk_full", str(failure))
        except Exception as defect:
            log.exception("installing %s failed", self.model.title)
            self.problem = Problem("server", f"installing failed ({type(defect).__name__}): see Sonna's log")
        finally:
            self.step = None


class Installer:
    """A process's installations."""

    def __init__(self) -> None:
        self._all: dict[LocalModel, Installation] = {}

    def of(self, model: LocalModel) -> Installation | None:
        return self._all.get(model)

    def start(self, model: LocalModel) -> Installation:
        """One that is under way goes on."""
        if (running := self.of(model)) and running.step:
            return running
        if running:
            running.stop()
        self._all[model] = Installation(model)
        return self._all[model]

    def stop(self, *, but: Container[LocalModel] = ()) -> None:
        for model in [model for model in self._all if model not in but]:
            self._all.pop(model).stop()
