"""What earlier sentences leave for later ones: who is being talked about, and which things."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from sonna.claims.lexicon import among, heading
from sonna.claims.semantics.senses import ATTITUDES, NOBODY, sense_of
from sonna.claims.syntax.tree import Arg, Clause, Noun

_OF_THINGS = ("colour", "material", "count")


@dataclass(frozen=True, slots=True)
class Context:
    person: Noun | None = None
    """Whom an omitted subject or 彼 means."""
    topic: Noun | None = None
    """The last subject of any kind, which それ means."""
    question: Clause | None = None
    """A question that a bare noun may answer."""
    things: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each thing that was mentioned, whose it is."""


def _plain(noun: Noun) -> Noun:
    return replace(noun, relatives=(), parts=(), count=None) if noun.name else replace(noun, relatives=())


def every_noun(noun: Noun) -> Iterator[Noun]:
    yield noun
    for owner in noun.owners:
        yield from every_noun(owner)


def whose(noun: Noun) -> tuple[str, ...]:
    """The owners that tell this thing from others of its kind."""
    owners = [owner for direct in noun.owners for owner in every_noun(direct)]
    found = {o.key for o in owners if not heading("colours", o.word) and not heading("materials", o.word)}
    found.update(key for one in (noun, *owners) for key in one.known_as)
    found.update(clause.subject.key for clause in noun.relatives if clause.subject and clause.subject.name)
    return tuple(sorted(found - {"自分"}))


def _resolved(noun: Noun, context: Context, subject: Noun | None = None) -> Noun:
    if among("pronouns", noun.word) or (noun.pointed and among("people-pointed-at", noun.word)):
        return context.person or noun
    if among("pointers", noun.word) and not among("times", noun.word) and context.topic and not context.topic.human:
        return context.topic
    if noun.word == "自分" and subject:
        return _plain(subject)
    owners = tuple(_resolved(owner, context, subject) for owner in noun.owners)
    if owners != noun.owners and noun.kind == "person" and not noun.proper:
        noun = replace(noun, name=None, kind=None)
    told_apart = owners or noun.human or any(clause.subject for clause in noun.relatives)
    known = () if told_apart else context.things.get(noun.key, ())
    return replace(noun, owners=owners, known_as=known)


def _answer(clause: Clause, question: Clause) -> Clause | None:
    """栗だよ, after 太郎は何が好き？"""
    answer = clause.complement
    if answer is None or clause.subject or clause.args or among("discourse", answer.word):
        return None
    if among("evaluations", answer.word) or clause.ending.echo:
        return None
    if question.complement and is_asked(question.complement):
        return replace(clause, subject=question.subject, borrowed=True) if question.subject else None
    ending = replace(question.ending, link="final", asserted=clause.ending.asserted, negated=clause.ending.negated)
    filled = replace(question, ending=ending, start=clause.start, end=clause.end, borrowed=True)
    if question.subject and is_asked(question.subject):
        return replace(filled, subject=answer)
    for at, arg in enumerate(question.args):
        if is_asked(arg.noun):
            args = (*question.args[:at], Arg(arg.role, answer), *question.args[at + 1 :])
            return replace(filled, args=args, plain=question.plain.replace(arg.noun.text, answer.text))
    return None


def is_asked(noun: Noun) -> bool:
    return any(among("questions", word) for word in (noun.word, *noun.parts)) or noun.head.startswith("何")


def interpret(clause: Clause, context: Context) -> Clause:
    """The clause in its sense, with its pronouns and any omitted subject filled in."""
    if context.question and (answer := _answer(clause, context.question)):
        clause = answer
    subject = _resolved(clause.subject, context) if clause.subject else None
    args = tuple(arg._replace(noun=_resolved(arg.noun, context, subject or context.person)) for arg in clause.args)
    complement = clause.complement
    if complement is not None and complement.owners:
        complement = replace(complement, owners=tuple(_resolved(owner, context) for owner in complement.owners))
    clause = replace(clause, subject=subject, args=args, complement=complement)
    sense = sense_of(clause)
    return sense if sense.subject else _with_omitted_subject(sense, context)


def _with_omitted_subject(clause: Clause, context: Context) -> Clause:
    subject = context.topic if clause.predicate in _OF_THINGS else context.person
    if subject is None:
        return clause
    filled = replace(clause, subject=subject, borrowed=True)
    return sense_of(filled) if clause.kind == "verb" else filled


def after(context: Context, written: Clause, clause: Clause) -> Context:
    """The context once a clause has been said. `clause` is its sense."""
    person, topic, things = context.person, context.topic, dict(context.things)
    subject = clause.told_of or clause.subject
    named = [one for noun in clause.nouns for one in every_noun(noun) if one.name and one.animate]
    if subject and (among("speakers", subject.word) or among("listeners", subject.word)):
        person = topic = None
    elif subject and subject.human and (subject.names or subject.pointed):
        person = topic = _plain(subject)
    else:
        if named and (person is None or (not clause.borrowed and named[0].human) or named[0] is subject):
            person = _plain(named[0])
        if subject and not clause.borrowed and not among("discourse", subject.word):
            topic = _plain(subject)
    doer = (clause.subject.key,) if clause.subject and clause.subject.name and clause.subject.animate else ()
    for noun in (one for whole in clause.nouns for one in every_noun(whole)):
        if not noun.human and noun is not NOBODY:
            handled = doer if noun is not clause.subject and clause.predicate not in ATTITUDES else ()
            things[noun.key] = whose(noun) or handled
    asks = any(is_asked(noun) for noun in written.nouns)
    question = replace(written, subject=written.subject or context.person) if asks else None
    if question and question.subject and not is_asked(question.subject):
        question = replace(question, subject=_resolved(question.subject, context))
    return Context(person, topic, question, things)
