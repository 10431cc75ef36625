"""A prepared work's opinions, as she says them. Each has a view, and a ground for whoever asks why."""

import zlib

from sonna.persona.brief import Written
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.endings import plain
from sonna.works.work import Opinion, Work


def key(opinion: Opinion) -> str:
    return f"view.{zlib.crc32(opinion.text.encode())}"


def _was_heard(drafter: Drafter, pattern: str) -> bool:
    return any(pattern in past.patterns for past in drafter.brief.history)


def is_unspent(drafter: Drafter, opinion: Opinion) -> bool:
    return not _was_heard(drafter, f"{key(opinion)}.because")


def say(drafter: Drafter, opinion: Opinion | None) -> list[Written]:
    """Her view, or its ground once the view has been heard."""
    if opinion is None:
        return []
    return (
        ground(drafter, opinion)
        if _was_heard(drafter, key(opinion))
        else drafter.opine(plain(opinion.text), key(opinion))
    )


def ground(drafter: Drafter, opinion: Opinion) -> list[Written]:
    pattern = f"{key(opinion)}.because"
    sentence = plain(opinion.because)
    return [] if _was_heard(drafter, pattern) or sentence in drafter.said else drafter.opine(sentence, pattern)


def said_in(work: Work, patterns: tuple[str, ...]) -> Opinion | None:
    said = {pattern.removesuffix(".because") for pattern in patterns if pattern.startswith("view.")}
    return next((each for each in work.opinions if key(each) in said), None) if said else None


def on_moment(work: Work, scene: str) -> Opinion | None:
    return next((each for each in work.opinions if each.on == "moment" and each.scene == scene), None)


def on_person(work: Work, name: str) -> Opinion | None:
    return next((each for each in work.opinions if each.about == name), None)
