"""Whether every installed work loads, and what reads them for the composer."""

from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.runtime.service import Ports
from sonna.search.reranker.files import REPOSITORY, is_fetched
from sonna.search.settings import Search
from sonna.settings import load


async def check(ports: Ports) -> list[Finding]:
    ids = list(ports.library.paths())
    if not ids:
        return [Finding("works", False, "none is installed", "run `sonna works add`")]
    broken = []
    for work_id in ids:
        try:
            ports.library.get(work_id)
        except Mistake as mistake:
            broken.append(Finding("works", False, str(mistake), f"run `sonna works check {work_id}`"))
    return broken or [Finding("works", True, ", ".join(ids)), _reranker()]


def _reranker() -> Finding:
    if not load(Search).reranker:
        return Finding("reranker", True, "off")
    detail = REPOSITORY if is_fetched() else "not fetched; with `python -m sonna.search.reranker`, more gets answered"
    return Finding("reranker", True, detail)
