"""Examples from recorded sessions: what was heard in public, with the claims that it was approved with."""

from collections.abc import Iterator, Sequence

from sonna.events.conversation import Line
from sonna.events.drafts import COMPOSER, FIXED
from sonna.events.live import withheld
from sonna.events.record import Record
from sonna.events.sessions import SessionStarted
from sonna.extractor.examples import Example
from sonna.extractor.labels import LieKinds, labelled
from sonna.works.work import Work


def recorded(records: Sequence[Record], work: Work) -> Iterator[Example]:
    """Nothing of a turn that answers a private, deleted or blocked message, or a banned viewer."""
    hidden = withheld.fold(records)
    talk, kinds = hidden.talk, LieKinds()
    for turn in talk.turns.values():
        messages = [message.posted for message in turn.messages]
        if turn.opened.private_to is not None or any(map(hidden.reason, messages)):
            continue
        for line in turn.said:
            kind = kinds.of(
                line.declared.pattern if line.declared else None, (c for c in line.claims if c.truth == "lie")
            )
            if line.heard_text == line.text and _was_declared(line, talk.started):
                claims = line.declared.claims if line.declared and line.drafted.writer == COMPOSER else line.claims
                if example := labelled(work, messages[-1].text if messages else "", line.text, claims, "session", kind):
                    yield example


def _was_declared(line: Line, started: SessionStarted) -> bool:
    """Where only a reader read the claims, learning them would feed a reader its own mistakes."""
    writer = line.drafted.writer
    return writer == COMPOSER or (writer != FIXED and started.writing.declares_claims)
