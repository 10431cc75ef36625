"""The passages that a phrase finds."""

from functools import cache
from typing import Any

from pydantic import BaseModel, Field

from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.retrieval.finding import found_places
from sonna.runtime.service import Ports
from sonna.wiring import services
from sonna.works.work import Work

NEEDS_WORK = True
_PASSAGES = 5
_retrieval = cache(services.retrieval)


class Case(BaseModel):
    text: str = Field(max_length=MAX_MESSAGE_CHARS)


async def answer(case: Case, work: Work, ports: Ports) -> dict[str, Any]:
    retrieval = _retrieval(ports)
    index = retrieval.index(work)
    places = [index.places[at] for at in found_places(await retrieval.rank(index, case.text), _PASSAGES)]
    return {"passages": [{"scene": place.scene.id, "text": place.text or place.scene.title} for place in places]}
