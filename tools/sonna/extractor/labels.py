"""From a line and its writer's claims to an example that can be learnt."""

from collections.abc import Iterable

from pydantic import ValidationError

from sonna.claims.extraction.prompt import MAX_MESSAGE_CHARS, Extracted, is_borne_out
from sonna.claims.model import Claim, Declared
from sonna.extractor.examples import Example, extracted
from sonna.works.work import Work


def labelled(
    work: Work, message: str, text: str, claims: Iterable[Declared | Claim | Extracted], source: str, kind: str | None
) -> Example | None:
    """None if a quote is not in the line, or a claim rests on talk that the model is not shown.

    「白だよ。」 may be declared with an earlier turn's whole claim, which would teach the model to make things up.
    """
    message = message[-MAX_MESSAGE_CHARS:]
    shown = f"{message}\n{text}"
    labels = []
    for claim in claims:
        if (subject := _as_written(claim.subject, shown, work)) is None:
            return None
        labels.append(extracted(claim, claim.quote).model_copy(update={"subject": subject}))
    if not all(is_borne_out(label, message, text) for label in labels):
        return None
    try:
        return Example(
            title=work.title,
            message=message,
            text=text,
            claims=tuple(dict.fromkeys(labels)),
            work=work.id,
            source=source,
            lie_kind=kind,
        )
    except ValidationError:
        return None


def _as_written(subject: str, shown: str, work: Work) -> str | None:
    """The model cannot know a work's aliases, so it copies the name that it sees. The verifier resolves it."""
    if subject in shown:
        return subject
    aliases = {mention.name: shown[mention.start : mention.end] for mention in work.names.find(shown)}
    if subject in aliases:
        return aliases[subject]
    parts = [part if part in shown else aliases.get(part) for part in subject.split("の")]
    return None if None in parts else "の".join(filter(None, parts))


class LieKinds:
    """Names the kind of each lie in one conversation. A lie that is told again keeps its kind."""

    def __init__(self) -> None:
        self._told: dict[tuple[str, str], str] = {}

    def of(self, pattern: str | None, lies: Iterable[Declared | Claim]) -> str | None:
        """The composer's pattern names the kind, as `lie.cameo` does. Any other lie is its own."""
        kinds = [
            self._told.setdefault((lie.subject, lie.object), pattern.partition(".")[2] if pattern else lie.object)
            for lie in lies
        ]
        return next(iter(kinds), None)
