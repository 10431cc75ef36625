"""What the director makes of a message: its intent, and the budget and effort of its answer."""

from pydantic import BaseModel, Field

from sonna.director.intent import BY_INTENT, intent_of
from sonna.director.reading import read
from sonna.director.state import EXCHANGES
from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.runtime.service import Ports
from sonna.works.work import Work

NEEDS_WORK = False


class Case(BaseModel):
    history: list[str] = []
    text: str = Field(max_length=MAX_MESSAGE_CHARS)


async def answer(case: Case, work: Work | None, ports: Ports) -> dict[str, object]:
    exchanges = list(zip(case.history[::2], case.history[1::2], strict=False))[-EXCHANGES:]
    intent = intent_of(read(case.text, exchanges))
    return {"intent": intent, "budget_s": BY_INTENT[intent].budget_s, "effort": BY_INTENT[intent].effort}
