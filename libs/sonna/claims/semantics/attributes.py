"""Rules that find an attribute or an attitude in a clause. Each gives the clause in that sense, or None."""

from dataclasses import replace

from sonna.claims.lexicon import among, heading, lexicon, pieces
from sonna.claims.syntax.tree import ANY, OBJECT, Arg, Clause, Noun

_SUFFIXES = ("生まれ", "出身", "育ち", "好き", "嫌い", "上手", "下手", "製", "暮らし", "住まい")


def becomes(clause: Clause, predicate: str, value: Noun, subject: Noun | None = None) -> Clause:
    args = clause.without(value, *([subject] if subject else []))
    return replace(
        clause, predicate=predicate, kind="noun", complement=value, subject=subject or clause.subject, args=args
    )


def theme(clause: Clause, *roles: str) -> Noun | None:
    args = clause.with_role(*roles) or clause.with_role(ANY, "")
    return next(
        (arg.noun for arg in args if not among("times", arg.noun.word) and not among("quantities", arg.noun.word)), None
    )


def bare_of(noun: Noun) -> Noun | None:
    """京都 of 京都出身 and 京都の生まれ, and 猫 of 猫好き."""
    if noun.owners:
        return noun.owners[-1]
    words = noun.parts or pieces(noun.head)[:-1]
    if not words:
        return None
    text = noun.head.removesuffix(next((w for w in (noun.word, *_SUFFIXES) if noun.head.endswith(w)), ""))
    return Noun(words[-1], text or noun.head, text or noun.head, parts=tuple(words[:-1]))


def _is_place(noun: Noun) -> bool:
    return (
        noun.kind == "place"
        or noun.proper
        or any(among(group, noun.word) for group in ("areas", "positions", "dwellings"))
    )


def colour_of(noun: Noun) -> str | None:
    words = (noun.word, *noun.parts[-1:]) if noun.word == "色" else (noun.word,)
    return next(filter(None, (heading("colours", word) for word in words)), None)


def attribute_as_subject(clause: Clause) -> Clause | None:
    """太郎の仕事は漁師だ, and 太郎は仕事が漁師だ."""
    subject = clause.subject
    value = clause.complement or (Noun(clause.predicate, clause.plain) if clause.kind == "adjective" else None)
    if clause.predicate == "言う":
        value = theme(clause, "と")
    elif among("existence", clause.predicate) and subject and heading("attributes", subject.word) == "home":
        value = theme(clause, "に")
    if subject is None or value is None:
        return None
    inner = next((arg.noun for arg in clause.with_role("が", ANY) if heading("attributes", arg.noun.word)), None)
    attribute = heading("attributes", (inner or subject).word)
    owner = subject if inner else subject.owners[-1] if subject.owners else None
    if attribute is None or (owner is None and subject.name) or (subject.parts and not inner):
        return None
    placed = _is_place(value) or any(map(_is_place, value.owners)) or (inner or subject).word != "家"
    if attribute == "home" and (clause.kind == "adjective" or not placed):
        return None
    if (attribute in ("age", "count") and value.count is None) or (attribute == "colour" and not colour_of(value)):
        return None
    if (clause.kind == "adjective" and attribute != "colour") or among("evaluations", value.word):
        return None
    when = [Arg("", other) for other in subject.owners[:-1] if among("times", other.word)]
    moved = replace(clause, subject=owner, args=(*clause.without(*([inner] if inner else [])), *when))
    if attribute == "material":
        value = bare_of(value) or value if value.head.endswith("製") else value
    return becomes(moved, attribute, value)


def attitude_in(clause: Clause) -> Clause | None:
    attitude, target = heading("attitudes", clause.predicate), theme(clause, "が", OBJECT)
    noun = clause.complement
    if attitude and target is None:
        target = next((arg.noun for arg in clause.with_role("が") if among("times", arg.noun.word)), None)
    if attitude is None and noun and len(split := pieces(noun.head)) > 1:
        attitude = heading("attitudes", split[-1])
    if attitude is None:
        return None
    if target is None and noun and not among("fillers", (*pieces(noun.head), "")[0]):
        target = bare_of(noun) if noun.head not in lexicon().synonyms else None
    if target is None and clause.subject and not clause.subject.animate:
        return becomes(replace(clause, subject=None), attitude, clause.subject)
    return becomes(clause, attitude, target) if target else None


def possession(clause: Clause) -> Clause | None:
    subject = clause.subject
    if clause.kind == "noun" or clause.ending.passive:
        return None
    if among("owning", clause.predicate) and (clause.ending.ongoing or clause.ending.link != "and"):
        thing = theme(clause, OBJECT)
        return becomes(clause, "has", thing) if thing else None
    if not among("existence", clause.predicate) or subject is None:
        return None
    if clause.predicate == "無い":
        clause = replace(clause, ending=replace(clause.ending, negated=not clause.ending.negated))
    if thing := theme(clause, "が"):
        return becomes(clause, "has", thing)
    if owner := next(
        (arg.noun for arg in clause.with_role("に", "には") if arg.noun.human or arg.role == "には"), None
    ):
        return becomes(clause, "has", subject, owner)
    return replace(clause, predicate="居る", kind="verb")


def whereabouts(clause: Clause) -> Clause | None:
    noun, where = clause.complement, theme(clause, "に", "には", "で", "から")
    counted = where is not None and where.count is not None and not where.owners
    if where and (counted or where.human or among("quantities", where.word) or among("kin", where.word)):
        where = None
    if clause.predicate == "住む" and where:
        return becomes(clause, "home", where)
    if clause.predicate == "生まれる" and where and where.count is None and not among("times", where.word):
        return becomes(clause, "origin", where)
    first = "初めて" in clause.adverbs or any(arg.noun.word == "最初" for arg in clause.args)
    if clause.predicate == "初登場" or (first and among("appearing", clause.predicate)):
        rest = replace(clause, adverbs=(), args=tuple(arg for arg in clause.args if arg.noun.word != "最初"))
        if where := theme(rest, "で", "に"):
            return becomes(rest, "debut", where)
    last = pieces(noun.head)[-1:] if noun and noun.word != "出身" else ("出身",)
    if noun and last and (attribute := heading("suffixes", last[0])) and (value := bare_of(noun)):
        dated = value.count is not None or among("times", value.word)
        return None if dated or among("quantities", value.word) else becomes(clause, attribute, value)
    return None


def name_in(clause: Clause) -> Clause | None:
    """太郎の猫はタマという名前だ, and 太郎の猫はタマっていう."""
    noun = clause.complement
    if noun and noun.word == "名前":
        called = [arg.noun for one in (clause, *noun.relatives) for arg in one.with_role("と")]
        return becomes(clause, "name", called[0]) if called else None
    called = [arg.noun for arg in clause.with_role("と") if not arg.noun.clausal]
    if clause.predicate == "言う" and called and not (clause.ending.past or clause.ending.ongoing):
        return becomes(clause, "name", called[0])
    return None


def making(clause: Clause) -> Clause | None:
    made = clause.predicate == "出来る" or (clause.predicate == "作る" and clause.ending.passive)
    stuff = next((arg.noun for arg in clause.with_role("で", "から") if not _is_place(arg.noun)), None)
    if made and stuff and not clause.with_role(OBJECT):
        return becomes(replace(clause, ending=replace(clause.ending, potential=False)), "material", stuff)
    return None
