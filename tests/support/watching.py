"""Waiting, from a test's own loop, for what reaches a session of a `running_gateway`."""

import asyncio

from sonna.events.messages import MessagePosted
from sonna.events.show import CuePosted


class Watched:
    def __init__(self, gateway, session):
        self.gateway, self.id = gateway, session

    async def on_sonna(self, coroutine):
        return await asyncio.to_thread(self.gateway.call, coroutine)

    async def inputs(self, until=None):
        """The messages and cues so far, once the message with the platform's id `until` is among them."""

        async def waiting():
            async with self.gateway.studio.sessions.viewing(self.id) as (aggregate, view):
                while until and not any(each.event.source_id == until for each in view.postings.values()):
                    await aggregate.grown(aggregate.seq)
            return await self.gateway.studio.records(self.id)

        events = [record.event for record in await self.on_sonna(waiting())]
        return [event for event in events if isinstance(event, MessagePosted | CuePosted)]

    async def ids(self, until=None):
        """Each message as the platform's id, and each cue as its kind and target."""
        inputs = await self.inputs(until)
        return [each.source_id if isinstance(each, MessagePosted) else (each.kind, each.text) for each in inputs]

    async def gifts(self, until=None):
        gifts = [each for each in await self.inputs(until) if isinstance(each, MessagePosted) and each.gift]
        return [(each.gift.amount, each.gift.currency) for each in gifts]
