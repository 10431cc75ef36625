"""Brings the many ways of saying one thing to one clause.

太郎の好物は栗だ and 太郎は栗が好きだ both become `likes`, with 太郎 as the subject and 栗 as
the complement. A passive becomes its active.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from sonna.claims.lexicon import among, any_of, heading, lexicon
from sonna.claims.semantics.attributes import (
    attitude_in,
    attribute_as_subject,
    becomes,
    colour_of,
    making,
    name_in,
    possession,
    theme,
    whereabouts,
)
from sonna.claims.syntax.tree import ANY, OBJECT, Arg, Clause, Noun

ATTITUDES = ("likes", "dislikes", "fears", "good_at", "bad_at", "weak_at")
NOBODY = Noun("誰か", "誰か")
"""The doer of a passive that names none."""


# A line is read again as the context of each of the next few.
@lru_cache(maxsize=4096)
def sense_of(clause: Clause) -> Clause:
    for rule in _RULES:
        if found := rule(clause):
            return found
    return _active(clause) if clause.kind == "verb" else clause


def focused(clause: Clause, focus: Noun) -> Clause:
    """The clause with `focus` in the place that it left open."""
    subject = clause.subject
    if subject is None and (focus.animate or not clause.args):
        return replace(clause, subject=focus)
    if subject is not None and focus.animate and not subject.animate:
        return replace(clause, subject=focus, args=(Arg("が", subject), *clause.args))
    return replace(clause, args=(*clause.args, Arg(ANY, focus)))


def _part(clause: Clause) -> Clause | None:
    """太郎は髪が赤い is 太郎の髪は赤い."""
    bare = [
        arg
        for arg in clause.with_role("")
        if among("body", arg.noun.word)
        or (clause.kind == "adjective" and not among("times", arg.noun.word) and not arg.noun.count)
    ]
    inner = next(iter(clause.with_role("が", ANY) + bare), None)
    if clause.kind == "verb" or clause.subject is None or inner is None or inner.noun.clausal:
        return None
    owned = replace(inner.noun, owners=(*inner.noun.owners, clause.subject))
    return sense_of(replace(clause, subject=owned, args=clause.without(inner.noun)))


def _quality(clause: Clause) -> Clause | None:
    if clause.kind == "verb":
        return None
    value = clause.complement or Noun(clause.predicate, clause.plain, clause.plain)
    if colour_of(value):
        return becomes(clause, "colour", value)
    if value.count and value.word == "".join(value.count):
        person = clause.subject is not None and clause.subject.kind == "person"
        aged = heading("counters", value.count.counter) == "age" or (person and value.count.counter in ("", "つ"))
        return becomes(clause, "age" if aged else "count", value)
    stuff = all(heading("materials", word) for word in value.words)
    if stuff and not (clause.subject and clause.subject.animate):
        return becomes(clause, "material", value.owners[-1] if value.owners else value)
    if value.bearer:
        value = replace(value, name=None, kind=None, owners=(*value.owners, value.bearer), bearer=None)
    elif clause.subject and value.name == clause.subject.name:
        value = replace(value, name=None, kind=None)
    return becomes(clause, "is", value)


def is_job(noun: Noun) -> bool:
    """A listed trade, or a word that is built like one: 傘屋, 人形師."""
    if among("jobs", noun.word):
        return True
    other = noun.proper or noun.word in any_of("kin", "dwellings", "any-home", "people")
    return not other and any(noun.head.endswith(end) and noun.head != end for end in any_of("job-suffixes"))


def _light_verb(clause: Clause) -> Clause | None:
    """漁師をしている is a job, 赤い色をしている a colour, and いたずらをする the verb いたずらする."""
    if clause.predicate == "働く" and (job := theme(clause, "として")):
        return becomes(clause, "job", job)
    able = clause.predicate == "出来る"
    if not (able or among("doing", clause.predicate)) or (deed := theme(clause, "が" if able else OBJECT)) is None:
        return None
    if is_job(deed) and not able:
        return becomes(clause, "job", deed)
    if colour_of(deed):
        return becomes(clause, "colour", deed)
    if (
        deed.relatives
        or deed.count
        or deed.name
        or deed.animate
        or any(heading("colours", part) for part in deed.parts)
    ):
        return None
    args = (*clause.without(deed), *(Arg(OBJECT, owner) for owner in deed.owners))
    ending = replace(clause.ending, potential=clause.ending.potential or able)
    implied = lexicon().wider(deed.word) - {deed.word}
    adverbs = (*clause.adverbs, *deed.parts)
    return _active(replace(clause, predicate=deed.word, args=args, ending=ending, implied=implied, adverbs=adverbs))


def _active(clause: Clause) -> Clause:
    ending, subject = clause.ending, clause.subject
    doer = next((arg.noun for arg in clause.with_role("に", "には", "から") if arg.noun.animate or arg.noun.name), None)
    # 食べられない is spelt as a passive, and means that one cannot.
    if ending.either and doer is None and not ending.ongoing and (ending.negated or not ending.past):
        ending = replace(ending, passive=False, potential=True)
    if ending.potential or among("states", clause.predicate):
        args = tuple(arg._replace(role=OBJECT) if arg.role == "が" else arg for arg in clause.args)
        return replace(clause, args=args, ending=ending)
    if ending.passive and subject is not None:
        role = "に" if clause.with_role(OBJECT, "と") else OBJECT
        args = (*clause.without(*([doer] if doer else [])), Arg(role, subject))
        return replace(
            clause, subject=doer or NOBODY, args=args, ending=replace(ending, passive=False), told_of=subject
        )
    return clause


_RULES: tuple[Callable[[Clause], Clause | None], ...] = (
    *(attribute_as_subject, attitude_in, possession, whereabouts, name_in, making),
    *(_light_verb, _part, _quality),
)
