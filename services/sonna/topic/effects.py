"""Weighs a message against its session's work and history, the other installed works and a wiki."""

from collections.abc import AsyncIterator, Iterator, Sequence

from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.event import Event
from sonna.events.scenes import TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.models.client import Models, within
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE
from sonna.runtime.clock import compute, offload
from sonna.runtime.service import Ports
from sonna.search import cache, cues
from sonna.search.index import Index
from sonna.search.settings import Search
from sonna.topic.gate import Verdict, read_ahead, weigh
from sonna.topic.installed import Known, among_installed
from sonna.topic.judge import keeps_to_the_talk, prompt_for, read_judgement
from sonna.topic.pronouns import resolve
from sonna.topic.request import Question
from sonna.topic.settings import TopicSettings
from sonna.topic.unknown_names import UnknownName, unknown_names
from sonna.topic.wiki import OtherWorks
from sonna.works.wiki.settings import WikiSettings


class Topic:
    def __init__(
        self, ports: Ports, models: Models, settings: TopicSettings, search: Search, wiki: WikiSettings
    ) -> None:
        self._library = ports.library
        self._texts = ports.texts
        self._search = search
        self._settings = settings
        self._models = models
        self._wiki = OtherWorks(wiki, settings.other_work_timeout_s)

    async def open(self) -> None:
        await offload(cache.warm)
        await self._models.warm(self._models.settings().judge)

    async def run(self, session: str, kind: str, request: Question) -> AsyncIterator[Sequence[Event]]:
        query, verdict, other_work, names, known = await compute(self._weigh, request)
        if names:
            titles = await self._wiki.titles(names)
            other_work = next((title for title in titles if not known.is_own_title(title)), None)
        if other_work:
            # The character only says whose story that is, and the talk goes on where it was.
            yield [TopicKept(turn=request.turn, query=query, other_work=other_work)]
            return
        by_rules = _decided(request, verdict.shift, query)
        asks = request.may_call and not verdict.sure
        if not asks or (judge := self._models.settings().judge_beside(request.model)) == OFFLINE:
            yield [by_rules]
            return
        async for batch in self._judged(session, judge, request, by_rules):
            yield batch

    async def close(self) -> None:
        await self._wiki.close()
        await self._models.close()

    def prefetch(self, expected: tuple[PinnedWork, str, str]) -> Iterator[None]:
        work, said, answer = expected
        read_ahead(self._index(work), said, answer)
        yield

    def gate(self, question: Question) -> tuple[str, Verdict]:
        """The query, and what the rules make of it. It blocks."""
        index = self._index(question.work)
        query = resolve(index.work, question.text, question.history)
        return query, weigh(index, question, query)

    def _index(self, work: PinnedWork) -> Index:
        return cache.index_of(self._library.pinned(work.digest, work.up_to), self._search)

    def _weigh(self, question: Question) -> tuple[str, Verdict, str | None, list[UnknownName], Known]:
        text = cues.fold(question.text)
        # What a character said may be a name of their own invention.
        talk = "\n".join([*question.people, *(said.text for said in question.history if said.speaker)])
        known = Known(self._library.pinned(question.work.digest), cues.fold(talk))
        other_work = among_installed(text, known, self._library.works())
        asks = self._wiki.enabled and other_work is None and not question.private
        names = unknown_names(text, known, self._index(question.work).vocabulary.numbers) if asks else []
        return *self.gate(question), other_work, names, known

    async def _judged(
        self, session: str, model: str, question: Question, by_rules: TopicKept | TopicShifted
    ) -> AsyncIterator[Sequence[Event]]:
        """Whatever goes wrong with the model, the rules decide."""
        try:
            call = await self._models.admit(model)
        except ModelFailure:
            yield [by_rules]
            return
        prompt = prompt_for(question)
        digest = await offload(self._texts.put, session, prompt.text.encode())
        yield [
            ModelCalled(
                turn=question.turn,
                model=model,
                role="judge",
                effort=call.effort,
                prompt_chars=len(prompt.text),
                prompt_digest=digest,
            )
        ]
        decided, reply, failure = by_rules, "", None
        try:
            async with within(self._settings.judge_timeout_s):
                reply = "".join([piece async for piece in call.stream(prompt)])
            judgement = read_judgement(reply)
            trusted = await offload(keeps_to_the_talk, judgement.query, question)
            decided = _decided(question, judgement.shift, judgement.query if trusted else by_rules.query)
        except ModelFailure as error:
            failure = f"{error.kind}: {error}"
        answered = ModelAnswered(
            turn=question.turn,
            model=model,
            role="judge",
            failure=failure,
            input_tokens=call.usage.input_tokens,
            output_tokens=call.usage.output_tokens,
            reply_digest=await offload(self._texts.put, session, reply.encode(errors="replace")) if reply else None,
        )
        yield [answered, decided]


def _decided(question: Question, shift: bool, query: str) -> TopicKept | TopicShifted:
    return TopicShifted(turn=question.turn, query=query) if shift else TopicKept(turn=question.turn, query=query)
