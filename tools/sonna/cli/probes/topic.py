"""Whether a message changes the subject, after a history that is followed as a session would follow it."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field

from sonna.cast.files import load_cast
from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.events.scenes import TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.models.settings import ModelSettings
from sonna.retrieval import effects as retrieval
from sonna.retrieval.request import Lookup
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.topic import effects as topic
from sonna.topic.request import Question, Utterance
from sonna.topic.rules import HISTORY_TURNS
from sonna.wiring import services
from sonna.works.work import Work

NEEDS_WORK = True
_SESSION = "probe"
_FOLLOWED_EXCHANGES = 10


class Case(BaseModel):
    text: str = Field(max_length=MAX_MESSAGE_CHARS)
    history: list[Annotated[str, Field(max_length=MAX_MESSAGE_CHARS)]] = []


@cache
def _parts(ports: Ports) -> tuple[topic.Topic, retrieval.Retrieval, tuple[str, ...]]:
    return (
        services.topic(ports),
        services.retrieval(ports),
        tuple(character.name for character in load_cast(ports.home)),
    )


async def answer(case: Case, work: Work, ports: Ports) -> dict[str, Any]:
    pinned = PinnedWork(id=work.id, title=work.title, digest=ports.library.pin(work))
    weigher, finder, cast = _parts(ports)
    question = Question("t1", pinned, "", people=cast, model=load(ModelSettings).writer)
    exchanges = [case.history[at : at + 2] for at in range(0, len(case.history), 2)]
    for said, *replies in exchanges[-_FOLLOWED_EXCHANGES:]:
        query, verdict = weigher.gate(replace(question, text=said))
        history, current = ((), None) if verdict.shift else (question.history, question.current)
        # A character who names the scene that the viewer only hinted at was in that scene.
        for text in (query, *replies):
            if current is None:
                found = await finder.retrieve("search", Lookup("t1", pinned, text))
                current = found if found.scene else None
        history += (Utterance(None, said), *(Utterance(cast[0], reply) for reply in replies))
        question = replace(question, history=history[-2 * HISTORY_TURNS :], current=current)
    try:
        *_, last = [batch async for batch in weigher.run(_SESSION, "weigh", replace(question, text=case.text))]
    finally:
        await weigher.close()
        ports.texts.delete(_SESSION)
    decided = last[-1]
    assert isinstance(decided, TopicKept | TopicShifted)
    return {"shift": isinstance(decided, TopicShifted), "query": decided.query, "other_work": decided.other_work}
