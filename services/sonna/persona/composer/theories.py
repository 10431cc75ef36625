"""A theorist's large lie on a host's small one, with the real event that he points to; and the host's support."""

import re

from sonna.events.ledger import Entry
from sonna.japanese.likeness import content_words
from sonna.persona.brief import Written
from sonna.persona.composer import followups, inventions, lies, truths
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.endings import plain
from sonna.persona.composer.message import Message, keys, sentences
from sonna.persona.composer.setting import named, root
from sonna.works.work import Lie, Theory, Triple, Work

_SAME_EVENT = 0.7


def theorise(drafter: Drafter) -> list[Written]:
    """Nothing when no lie that has a theory was just heard."""
    if (work := drafter.work) is None:
        return []
    recent = {past.opened.turn for past in drafter.brief.history[-1:]}
    chosen = [entry for entry in drafter.ledger if entry.claim.id == drafter.brief.opened.builds_on]
    heard = [entry for entry in drafter.ledger if entry.turn in recent and entry.speaker != drafter.brief.speaker.id]
    for entry in chosen + heard:
        if (lie := lies.record(drafter, work, entry)) and (lines := _theory(drafter, work, lie, root(drafter, entry))):
            return lines
    return []


def _theory(drafter: Drafter, work: Work, lie: Lie, base: Entry) -> list[Written]:
    """The theory and the event each take a place in the turn that has had too few of their kind."""
    theory = lies.built_on(work, lie, base, lie.theory.text) if lie.theory else None
    if lie.theory is None or theory is None or drafter.has_told(theory.triple):
        return []
    prepared = lie in work.lies
    events = [_event(drafter, work, lie.theory)] if prepared else inventions.evidence(drafter, work, base)
    places = drafter.balance.places
    of_theory = int(prepared and places[0] < min(places[1], 0))
    of_event = min((at for at in (2, 1, 0) if at != of_theory), key=places.__getitem__) if prepared else 2
    lines = drafter.say("theory_open", "surprised")[:1] if min(of_theory, of_event) else []
    event = drafter.first(events) if of_event < of_theory else []
    insisting = drafter.lead("insisting")
    lead = insisting if drafter.balance.of_lead(insisting) > 0 else ""
    if not (stated := drafter.state(theory, lead)):
        return []
    lines += event + stated
    if of_event > of_theory:
        bridge = drafter.say("theory_evidence") if of_event > of_theory + 1 else []
        event = drafter.first(events, "" if bridge or lead else insisting)
        lines += bridge + event if event else []
    if not event and not prepared:
        lines += drafter.say("theory_ground", ground=lie.theory.because.removesuffix("から"))
        lines += drafter.first(inventions.recast(drafter, work, base))
    return lines if len(lines) > 2 else lines + drafter.may_say("theory_close", "happy")


def _event(drafter: Drafter, work: Work, theory: Theory) -> Statement | None:
    """In the words of a sentence of the work where one has it, which the reveal then cites."""
    text = plain(re.sub("(から|ため)。?$", "", theory.because)) or theory.because
    words, scene = keys(text), work.scene_by_id[theory.scene]
    own = sentences(work).in_scene.get(scene.id, ())
    nearest = max(own, key=lambda each: len(words & keys(each.text)), default=None)
    if nearest and len(words & keys(nearest.text)) >= _SAME_EVENT * len(words):
        return truths.of_sentence(work, nearest, dict.fromkeys(content_words(text), 1.0))
    subject = next((each.name for each in named(drafter, text)), work.title)
    return Statement(text, Triple(subject=subject, relation="other", object=text), scene, theory.because)


def asked_theory(message: Message) -> Entry | None:
    """The theory that the message speaks of, or doubts: the one that shares most with it, and the latest of equals."""
    drafter = message.drafter
    theories = [entry for entry in drafter.ledger if entry.speaker in drafter.theorists and entry.claim.based_on]
    meant = drafter.says("theory") or any(name in drafter.text for name in drafter.theorists.values())
    just_told = [past.opened.turn for past in drafter.brief.history[-1:] if message.act == "doubt"]
    doubts = drafter.brief.opened.situation.doubts
    doubted = [entry for entry in theories if entry.claim.id == doubts or (not doubts and entry.turn in just_told)]
    return max(theories if meant else doubted, key=lambda entry: message.share_of(entry.sentence), default=None)


def back_up(drafter: Drafter, work: Work, theory: Entry) -> list[Written]:
    """Names the theory as its author's, and adds a detail of the speaker's own that supports it."""
    lie = lies.record(drafter, work, theory)
    support = lies.built_on(work, lie, theory, lie.theory.support) if lie and lie.theory else None
    opening = drafter.say("their_theory", theorist=drafter.theorists[theory.speaker])
    fresh = support if support and not drafter.has_told(support.triple) else None
    return opening + (drafter.state(fresh) or followups.where_to_look(drafter, work, theory))
