"""Runs each reader over the test set. The models are asked as the verifier asks them: as GGUF, through llama.cpp."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence

from sonna.claims.extraction.client import reader_models
from sonna.claims.extraction.prompt import reading
from sonna.claims.extraction.settings import GINZA, ReaderSettings
from sonna.claims.verifier import verifier_for
from sonna.errors import Unavailable
from sonna.extractor.conversion import Precision
from sonna.extractor.examples import Example
from sonna.extractor.runs import Run
from sonna.extractor.scoring import Answer, Score, score
from sonna.extractor.serving import served
from sonna.japanese.parsing import language
from sonna.models.provider import ModelFailure
from sonna.settings import load
from sonna.works.library import Library
from sonna.works.work import Work

Progress = Callable[[str], None]

_TIMEOUT_S = 300.0
_QUOTA_WAIT_S = 120.0
_NOT_THE_MODELS_FAULT = ("key", "no_model", "quota", "down")
_TELL_EVERY = 20


def compare(
    run: Run,
    examples: Sequence[Example],
    library: Library,
    precision: Precision,
    threads: int | None,
    progress: Progress,
) -> dict[str, Score]:
    run.finished()
    works = {work_id: library.get(work_id) for work_id in {e.work for e in examples} & library.paths().keys()}
    answers = {}
    for name, tuned in (("tuned", True), ("untuned", False)):
        if not (model := run.gguf(precision, tuned=tuned)).exists():
            progress(f"Writing {model}")
            run.export(model, precision, tuned=tuned)
        with served(model, threads=threads) as url:
            settings = ReaderSettings(reader=f"openai:{name}", reader_url=url)
            answers[name] = asyncio.run(by_model(settings, examples, works, progress))
    answers[GINZA] = by_ginza(examples, works)
    if (configured := load(ReaderSettings)).reader != GINZA:
        try:
            answers[configured.reader] = asyncio.run(by_model(configured, examples, works, progress))
        except Unavailable as failure:
            progress(f"Leaving out SONNA_READER: {failure}")
    return {name: score(each) for name, each in answers.items()}


async def by_model(
    settings: ReaderSettings, examples: Sequence[Example], works: Mapping[str, Work], progress: Progress
) -> list[Answer]:
    models, reader, answers = reader_models(settings=settings), settings.reader, []
    try:
        await models.warm(reader)
        for number, example in enumerate(examples, 1):
            began, waited_ms = time.perf_counter(), 0
            try:
                reply = await models.complete(reader, example.prompt, wait_s=_QUOTA_WAIT_S, timeout_s=_TIMEOUT_S)
                claims, waited_ms = reading(reply.text, example.message, example.text), reply.quota_wait_ms
            except ModelFailure as failure:
                # llama.cpp answers 500 when a model's bytes are no text, and that is a wrong reply.
                if failure.kind in _NOT_THE_MODELS_FAULT and "HTTP 500" not in str(failure):
                    raise Unavailable(f"{reader} failed on example {number}: {failure}") from None
                claims = None
            seconds = time.perf_counter() - began - waited_ms / 1000
            answers.append(Answer(example.claims, claims, seconds, _work(example, works).names))
            if number % _TELL_EVERY == 0 or number == len(examples):
                progress(f"{reader.partition(':')[2]}: {number}/{len(examples)}")
    finally:
        await models.close()
    return answers


def by_ginza(examples: Sequence[Example], works: Mapping[str, Work]) -> list[Answer]:
    """As in a session, it knows the work's names, which the models are not told."""
    language()
    answers = []
    for example in examples:
        work = _work(example, works)
        verifier = verifier_for(work)
        began = time.perf_counter()
        claims = verifier.read(example.text, (), [example.message]).claims
        answers.append(Answer(example.claims, claims, time.perf_counter() - began, work.names))
    return answers


def _work(example: Example, works: Mapping[str, Work]) -> Work:
    """A row of a work that is not installed is read without its names."""
    bare = {"id": "unknown", "title": example.title or "?", "scenes": [{"id": "none", "title": "?"}]}
    return works.get(example.work) or Work.model_validate(bare)
