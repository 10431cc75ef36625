"""Between a clause and the triple that the ledger, the prompt and the canon show."""

from collections.abc import Sequence

from sonna.claims.lexicon import among
from sonna.claims.syntax.tree import OBJECT, Clause, Noun
from sonna.works.work import Relation, Triple

_SENTENCES: dict[Relation, str] = {
    "is": "{}は{}",
    "identity": "{}の正体は{}だ",
    "origin": "{}の出身は{}だ",
    "lives_in": "{}は{}に住んでいる",
    "first_appeared": "{}の初登場は{}だ",
    "has": "{}は{}を持っている",
    "likes": "{}は{}が好きだ",
    "dislikes": "{}は{}が嫌いだ",
    "fears": "{}は{}が怖い",
    "can": "{}は{}ことができる",
    "cannot": "{}は{}ことができない",
    "did": "{}は{}",
    "related_to": "{}は{}だ",
    "secret": "{}は{}",
    "other": "{}は{}",
}
_RELATIONS: dict[str, tuple[Relation, str]] = {
    "identity": ("identity", "{}"),
    "origin": ("origin", "{}"),
    "home": ("lives_in", "{}"),
    "debut": ("first_appeared", "{}"),
    "has": ("has", "{}"),
    "likes": ("likes", "{}"),
    "dislikes": ("dislikes", "{}"),
    "fears": ("fears", "{}"),
    "weak_at": ("is", "{}が苦手"),
    "good_at": ("is", "{}が得意"),
    "bad_at": ("is", "{}が下手"),
    "name": ("is", "{}という名前"),
    "secret": ("secret", "{}"),
}


def sentence_of(triple: Triple) -> str:
    """The triple as a sentence, but for `negated`."""
    return _SENTENCES[triple.relation].format(triple.subject, triple.object.rstrip("。"))


def _called(noun: Noun) -> str:
    if noun.name:
        return noun.name
    owners = [_called(owner) for owner in noun.owners] or list(noun.known_as[:1])
    return "の".join([*owners, noun.head or noun.text])


def triple_of(clause: Clause, leading: Sequence[str] = ()) -> Triple:
    """`leading` holds the words of the clauses that lead up to this one."""
    noun = clause.told_of or clause.subject
    subject = _called(noun) if noun else "？"
    value, negated = clause.complement, clause.ending.negated
    if value is not None:
        tied = clause.predicate == "is" and among("kin", value.word) and bool(value.names)
        relation, form = _RELATIONS.get(clause.predicate, ("related_to" if tied else "is", "{}"))
        return Triple(subject=subject, relation=relation, object=form.format(value.text or value.word), negated=negated)
    said = "".join([*leading, clause.plain]) or clause.predicate
    if clause.ending.potential:
        for arg in clause.with_role(OBJECT):
            said = said.replace(f"{arg.noun.text}が", f"{arg.noun.text}を")
        return Triple(subject=subject, relation="cannot" if negated else "can", object=said)
    happened = clause.ending.past or clause.ending.ongoing
    return Triple(subject=subject, relation="did" if happened else "other", object=said, negated=negated)
