"""A theorist's large lie on a host's small one, with the real event that he points to; and the host's support."""

import re

from sonna.events.ledger import Entry
from sonna.japanese.likeness import content_words
from sonna.persona.brief import Written
from sonna.persona.composer import followups, inventions, lies, truths
from sonna.persona.composer.endings import plain
from sonna.persona.composer.message import Message, keys, sentences
from sonna.persona.composer.pen import Pen, Statement
from sonna.persona.composer.setting import named, root
from sonna.works.work import Lie, Theory, Triple, Work

_SAME_EVENT = 0.7
_ORDERS = ((0, 1), (0, 2), (0, 2), (2, 1), (1, 2))
"""The places in his turn of the theory and of the event."""


def theorise(pen: Pen) -> list[Written]:
    """Nothing when no lie that has a theory was just heard."""
    if (work := pen.work) is None:
        return []
    recent = {past.opened.turn for past in pen.brief.history[-1:]}
    chosen = [entry for entry in pen.ledger if entry.claim.id == pen.brief.opened.builds_on]
    heard = [entry for entry in pen.ledger if entry.turn in recent and entry.speaker != pen.brief.speaker.id]
    for entry in chosen + heard:
        if (lie := lies.record(pen, work, entry)) and (lines := _theory(pen, work, lie, root(pen, entry))):
            return lines
    return []


def _theory(pen: Pen, work: Work, lie: Lie, base: Entry) -> list[Written]:
    """He argues to his theory as often as from it, so that a line's place gives nothing away."""
    theory = lies.built_on(work, lie, base, lie.theory.text) if lie.theory else None
    if lie.theory is None or theory is None or pen.has_told(theory.triple):
        return []
    prepared = lie in work.lies
    events = [_event(pen, work, lie.theory)] if prepared else inventions.evidence(pen, work, base)
    of_theory, of_event = pen.random.choice(_ORDERS if prepared else _ORDERS[:2])
    lines = pen.say("theory_open", "surprised")[:1] if min(of_theory, of_event) else []
    event = pen.first(events) if of_event < of_theory else []
    insisting = pen.lead("insisting")
    lead = insisting if pen.balance.of_lead(insisting) > 0 else ""
    if not (stated := pen.state(theory, lead)):
        return []
    lines += event + stated
    if of_event > of_theory:
        bridge = pen.say("theory_evidence") if of_event > of_theory + 1 else []
        event = pen.first(events, "" if bridge or lead else insisting)
        lines += bridge + event if event else []
    if not event and not prepared:
        lines += pen.say("theory_ground", ground=lie.theory.because.removesuffix("から"))
    return lines if len(lines) > 2 else lines + pen.may_say("theory_close", "happy")


def _event(pen: Pen, work: Work, theory: Theory) -> Statement | None:
    """In the words of a sentence of the work where one has it, which the reveal then cites."""
    text = plain(re.sub("(から|ため)。?$", "", theory.because)) or theory.because
    words, scene = keys(text), work.scene_by_id[theory.scene]
    own = sentences(work).in_scene.get(scene.id, ())
    nearest = max(own, key=lambda each: len(words & keys(each.text)), default=None)
    if nearest and len(words & keys(nearest.text)) >= _SAME_EVENT * len(words):
        return truths.of_sentence(work, nearest, dict.fromkeys(content_words(text), 1.0))
    subject = next((each.name for each in named(pen, text)), work.title)
    return Statement(text, Triple(subject=subject, relation="other", object=text), scene, theory.because)


def asked_theory(message: Message) -> Entry | None:
    """The theory that the message speaks of, or doubts: the one that shares most with it, and the latest of equals."""
    pen = message.pen
    theories = [entry for entry in pen.ledger if entry.speaker in pen.theorists and entry.claim.based_on]
    meant = pen.says("theory") or any(name in pen.text for name in pen.theorists.values())
    just_told = [past.opened.turn for past in pen.brief.history[-1:] if message.act == "doubt"]
    doubts = pen.brief.opened.situation.doubts
    doubted = [entry for entry in theories if entry.claim.id == doubts or (not doubts and entry.turn in just_told)]
    return max(theories if meant else doubted, key=lambda entry: message.share_of(entry.sentence), default=None)


def back_up(pen: Pen, work: Work, theory: Entry) -> list[Written]:
    """Names the theory as its author's, and adds a detail of the speaker's own that supports it."""
    lie = lies.record(pen, work, theory)
    support = lies.built_on(work, lie, theory, lie.theory.support) if lie and lie.theory else None
    opening = pen.say("their_theory", theorist=pen.theorists[theory.speaker])
    fresh = support if support and not pen.has_told(support.triple) else None
    return opening + (pen.state(fresh) or followups.where_to_look(pen, work, theory))
