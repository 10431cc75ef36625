"""What every part runs in: a home with the works, and either recorded replies or the configured models."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from benchmarks.model_path.recorded import RECORDINGS, Recording
from benchmarks.retrieval import from_file
from harness.models import Answer, ModelServer, Request
from sonna.runtime.service import Ports
from sonna.works.work import Work


@dataclass(frozen=True)
class Bench:
    ports: Ports
    configured: bool
    exchange: Path
    verbose: bool

    def work(self, name: str) -> Work:
        """By its id, or added from a file under `../shared/data` with no model."""
        return from_file(self.ports, name) if "/" in name else self.ports.library.get(name)

    def recording(self, name: str) -> Recording:
        return Recording(RECORDINGS / f"{name}.jsonl", self.exchange / name)

    @contextmanager
    def model(self, answer: Callable[[Request], Answer | str]) -> Iterator[None]:
        """`answer` writes and checks, unless the configured models do."""
        if self.configured:
            yield
            return
        others = {"SONNA_CHECKER_MODEL": "openai:recorded", "SONNA_REQUESTS_PER_MINUTE": "0"}
        others |= {"SONNA_JUDGE_MODEL": "offline", "SONNA_EMBEDDING_MODEL": "offline"}
        with ModelServer(answer) as server, patch.dict(os.environ, server.environment("openai", "recorded") | others):
            yield

    def is_whole(self, recording: Recording) -> bool:
        if not self.configured:
            recording.save()
        if recording.missing:
            print(f"No figure: {len(set(recording.missing))} prompts have no reply. They are under {self.exchange}")
        return not recording.missing
