"""An import's report, in words for the terminal."""

from collections.abc import Iterator

from sonna.works.importers.report import Help, ImportReport

_SHOWN = 8
_REASONS = {
    "unrecognised": "Not understood",
    "not_fetched": "Linked, but not fetched",
    "outside": "Not about the story, so kept only as credits and background",
}
_HELP: dict[Help, str] = {
    "characters": "a page or a list of its characters, with a line on each: `sonna works add SOURCE --to {id}`",
    "plot": "a summary of its plot: `sonna works add SOURCE --to {id}`",
    "episodes": "a list of its episodes, for spoiler limits: `sonna works add SOURCE --to {id}`",
    "subtitles": "subtitles, which tell whether a scene was there: `sonna works add FOLDER --to {id}`",
    "speakers": "subtitles that name who speaks, as closed captions do: these give no facts",
    "model": "a model, which writes more facts, and lies that belong to each moment: `sonna works prepare {id}`",
}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _listed(names: list[str], total: int) -> str:
    shown = ", ".join("".join(filter(str.isprintable, name)) for name in names[:_SHOWN])
    return shown + (f" and {total - _SHOWN:,} more" if total > _SHOWN else "")


def lines(report: ImportReport, work_id: str) -> Iterator[str]:
    optional = {"arc": report.arcs, "episode": report.episodes, "chapter": report.chapters}
    counts = {noun: count for noun, count in optional.items() if count}
    counts |= {"moment": report.moments, "character": report.characters, "fact": report.facts}
    counts |= {"prepared lie": report.lies} if report.lies else {}
    yield "Found: " + ", ".join(_counted(count, noun) for noun, count in counts.items())
    if report.characters:
        yield f"Characters: {_listed(report.main_characters, report.characters)}"
    if report.unplaced:
        yield f"With no place in the story, and so left out under a spoiler limit: {_counted(report.unplaced, 'scene')}"
    for reason, words in _REASONS.items():
        unread = (one for source in report.sources for one in source.unread if one.reason == reason)
        if titles := list(dict.fromkeys(one.title + " (a table)" * (one.kind == "table") for one in unread)):
            yield f"{words}: {_listed(titles, len(titles))}"
    if report.is_thin:
        yield "This is thin: with so few facts, most questions about it will find no answer"
    for wanted in report.would_help:
        yield f"It would help to have {_HELP[wanted].format(id=work_id)}"
