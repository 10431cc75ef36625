"""What the clauses of one sentence take from each other: their subject, their object, and their mood."""

from dataclasses import replace

from sonna.claims.lexicon import among, heading
from sonna.claims.syntax.tree import ANY, OBJECT, Arg, Clause, Noun


def circumstantial(noun: Noun) -> bool:
    return noun.name is None and (
        any(among(group, noun.word) for group in ("times", "fillers", "quantities"))
        or (noun.count is not None and noun.word == "".join(noun.count) and noun.count.counter != "人")
    )


def is_state(clause: Clause) -> bool:
    return clause.kind != "verb" or clause.ending.potential or among("states", clause.predicate)


def subject_of(clause: Clause) -> tuple[Noun | None, str]:
    """The clause's own subject, and the particle that marks it."""
    args = [arg for arg in clause.args if not circumstantial(arg.noun)]
    owner = among("existence", clause.predicate) or is_state(clause)
    topics = [arg for arg in args if arg.role == ANY or (arg.role == "には" and owner and arg.noun.animate)]
    topics += [arg for arg in args[:1] if arg.role == "" and (arg.noun.animate or not topics)]
    topics.sort(key=lambda arg: not (arg.noun.human or among("speakers", arg.noun.word)))
    marked = [arg for arg in args if arg.role == "が"]
    if marked and (not topics or (marked[0].noun.animate and not (topics[0].noun.animate or topics[0].noun.proper))):
        return marked[0].noun, "が"
    if marked and marked[0].noun.human and not is_state(clause):
        return marked[0].noun, "が"
    return (topics[0].noun, ANY) if topics else (None, "")


def as_part_of(subject: Noun, last: Clause | None) -> Noun:
    """In 太郎の猫は白くて、名前はタマだ the name is the cat's."""
    relational = heading("attributes", subject.word) or among("body", subject.word)
    if last is None or last.subject is None or subject.owners or subject.name or not relational:
        return subject
    return replace(subject, owners=(last.subject,))


def inherited(topic: Noun | None, last: Clause | None) -> Noun | None:
    if last is None or last.subject is None or last.subject is topic:
        return topic
    if topic is None:
        return last.subject if last.subject.animate or last.ending.link == "and" else None
    # 太郎は、花子が来て、泣いた: either of them may have wept.
    return None if last.subject.animate and last.ending.link == "and" else topic


def carried_over(last: Clause, clause: Clause) -> tuple[Arg, ...]:
    """In パンを買って帰った nobody goes home along the bread."""
    if among("moving", last.predicate) or not among("intransitive", clause.predicate):
        return last.args
    return tuple(arg for arg in last.args if arg.role != OBJECT and not (arg.role == "に" and arg.noun.animate))


def with_moods(clauses: list[Clause]) -> list[Clause]:
    """What leads up to a question or a wish is a part of it, and what follows a supposition is supposed too."""
    if not clauses:
        return clauses
    closing = clauses[-1].ending
    narrated = closing.past and not closing.ongoing
    supposed = False
    marked = []
    for clause in clauses:
        ending = clause.ending
        conditional = (
            ending.link == "if"
            or (ending.link == "when" and not narrated and not closing.ongoing)
            or (ending.link == "when" and ending.past and (not narrated or is_state(clause) or ending.negated))
        )
        supposed = supposed or conditional or any(among("guesses", word) for word in clause.adverbs)
        asks = any(among("questions", word) for word in (*clause.adverbs, *(noun.word for noun in clause.nouns)))
        marked.append(replace(ending, asserted=ending.asserted and not supposed and not asks))
    for at in reversed(range(len(marked) - 1)):
        if marked[at].link in ("and", "when"):
            after = marked[at + 1]
            past = marked[at].past or after.past
            marked[at] = replace(
                marked[at], asserted=marked[at].asserted and after.asserted, past=past, echo=after.echo
            )
    return [replace(clause, ending=ending) for clause, ending in zip(clauses, marked, strict=True)]
