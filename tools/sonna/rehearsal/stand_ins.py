"""A writer and a voice that a scenario can make slow or wrong. They lie under the services' real effects."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Generic, TypeVar, cast

from sonna.cast.character import Character
from sonna.events.audio import LineVoiced
from sonna.events.event import Event
from sonna.events.turns import Effort
from sonna.models.client import Call, Models
from sonna.models.provider import Prompt, Usage
from sonna.persona.drafting import Order
from sonna.persona.effects import Writers
from sonna.persona.model.prompt import ask
from sonna.rehearsal.pace import PACE
from sonna.rehearsal.scenario import VoiceRule, WriterRule
from sonna.runtime.service import Ports
from sonna.tts import rules as tts
from sonna.tts.engines import EngineDown, Take, Utterance
from sonna.tts.engines.openjtalk import OpenJTalk
from sonna.wiring import services

SCRIPTED = "scripted"
"""The writer's name on the lines that a scenario scripts, and of its session where no model is configured."""
MS_PER_CHAR = 150

Rule = TypeVar("Rule", WriterRule, VoiceRule)


class _Rules(Generic[Rule]):
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules: Sequence[Rule] = rules
        self._used = Counter[int]()

    def take(self, fits: Callable[[Rule], bool]) -> Rule | None:
        for index, rule in enumerate(self._rules):
            if self._used[index] < rule.times and fits(rule):
                self._used[index] += 1
                return rule
        return None


class _Recital(Call):
    def __init__(self, rule: WriterRule, effort: Effort) -> None:
        self._rule, self.effort, self.quota_wait_ms, self.usage = rule, effort, 0, Usage()
        self.fingerprint = SCRIPTED

    async def stream(self, prompt: Prompt) -> AsyncGenerator[str, None]:
        await asyncio.sleep(self._rule.delay_s)
        yield json.dumps({"lines": [{"text": text} for text in self._rule.says]}, ensure_ascii=False)


class _Reciter(Models):
    def __init__(self, rule: WriterRule) -> None:
        super().__init__()
        self._rule = rule

    async def admit(
        self, model: str, *, effort: Effort = "none", background: bool = False, wait_s: float | None = 0
    ) -> Call:
        return _Recital(self._rule, effort)


def _as_scripted(order: Order) -> Order:
    """So that the log gives a model neither the words nor the timing of a scenario."""
    session = order.brief.session
    renamed = session.model_copy(update={"writing": session.writing.model_copy(update={"model": SCRIPTED})})
    return replace(order, brief=replace(order.brief, session=renamed))


class Understudy:
    """The persona service's effects. Whoever writes, `prompts` gets what a model is, or would be, sent."""

    def __init__(self, ports: Ports, rules: Sequence[WriterRule], *, keeps_prompts: bool) -> None:
        self.prompts: defaultdict[str, list[str]] = defaultdict(list)
        self._ports, self._rules, self._keeps_prompts = ports, _Rules(rules), keeps_prompts
        self._writers = services.persona(ports)

    async def open(self) -> None:
        await self._writers.open()

    async def run(self, session: str, kind: str, request: Order) -> AsyncIterator[Sequence[Event]]:
        opened, writers = request.brief.opened, self._writers
        if self._keeps_prompts:
            self.prompts[opened.turn].append((request.asked or ask(request.brief)).prompt.text)
        about = " ".join([opened.text, *(message.text for message in request.brief.messages)])
        rule = None
        if request.asked:
            rule = self._rules.take(lambda rule: rule.cause in (None, opened.cause) and rule.about in about)
        if rule and rule.says:
            writers, request = Writers(self._ports, _Reciter(rule)), _as_scripted(request)
        else:
            await asyncio.sleep(rule.delay_s if rule else 0)
            if request.brief.session.writing.model == SCRIPTED:
                request = replace(request, asked=None)
            elif request.asked:
                PACE.admit(request.brief.session.writing)
        batches = cast("AsyncGenerator[Sequence[Event], None]", writers.run(session, kind, request))
        async with aclosing(batches):
            async for batch in batches:
                yield batch

    async def close(self) -> None:
        await self._writers.close()


class FaultyVoice:
    """The built-in voice, but for the takes that a rule names."""

    name = OpenJTalk.name
    model: str | None = None

    def __init__(self, rules: Sequence[VoiceRule]) -> None:
        self._rules, self._engine = _Rules(rules), OpenJTalk()

    async def synthesise(self, utterance: Utterance) -> Take:
        rule = self._rules.take(lambda rule: rule.about in utterance.reading.text) or VoiceRule()
        await asyncio.sleep(rule.delay_s)
        if rule.fault == "down":
            raise EngineDown("the scenario has the voice fail")
        take = await self._engine.synthesise(utterance)
        return replace(take, sound=replace(take.sound, samples=take.sound.samples * 0)) if rule.fault else take

    async def warm(self, character: Character) -> None:
        await self._engine.warm(character)

    async def close(self) -> None:
        await self._engine.close()


class Metronome:
    """Effects for the TTS service that give each line a length and no sound, for hours of show in seconds."""

    def __init__(self, rules: Sequence[VoiceRule] = ()) -> None:
        self._rules = _Rules(rules)

    async def open(self) -> None:
        return None

    async def run(self, session: str, kind: str, request: tts.Order) -> AsyncIterator[Sequence[Event]]:
        line = request.drafted
        await asyncio.sleep((self._rules.take(lambda rule: rule.about in line.text) or VoiceRule()).delay_s)
        ends = tuple(MS_PER_CHAR * number for number in range(1, len(line.text) + 1))
        yield [LineVoiced(line=line.line, audio="none", duration_ms=ends[-1], char_ends_ms=ends, engine="timed")]

    async def close(self) -> None:
        return None
