"""The whole of Sonna on the in-memory log."""

from contextlib import asynccontextmanager
from functools import wraps

from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import memory_store, open_studio


class Chat:
    def __init__(self, studio, session):
        self.studio, self.sessions, self.id = studio, studio.sessions, session

    async def say(self, text, **fields):
        """The lines of the answer, each confirmed as heard."""
        return (await self.sessions.ask(self.id, NewMessage(text=text, **fields))).lines

    async def reveal(self):
        return await self.sessions.reveal(self.id)

    async def records(self):
        return await self.studio.records(self.id)

    async def events(self, kind):
        return [record.event for record in await self.records() if isinstance(record.event, kind)]


@asynccontextmanager
async def chatting(home, work="hashire-merosu", *, effects=None, rules=None, **session):
    async with open_studio(memory_store(home), effects=effects, rules=rules) as studio:
        created = await studio.sessions.start(NewSession(**{"work": work, "seed": 1} | session))
        yield Chat(studio, created.id)


def virtually(test):
    """On the virtual clock, loading a dictionary or an SDK uses none of a turn's budget."""
    return wraps(test)(lambda **arguments: run_virtually(test(**arguments)))
