"""Scores a reader's claims against the labels. Each F1 is over all claims, and a label is matched once at most."""

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from sonna.japanese.names import Names
from sonna.works.work import Frozen, Triple

LOOSE_OVERLAP = 0.5


@dataclass(frozen=True, slots=True)
class Answer:
    labels: Sequence[Triple]
    claims: Sequence[Triple] | None
    """None where the reply was not JSON in the format, or never came."""
    seconds: float
    names: Names


class Score(Frozen):
    strict_f1: float
    """Subject, relation, object and negation are the same."""
    loose_f1: float
    """As strict, but the objects need only share half of their character pairs, or one hold the other."""
    subject_relation_f1: float
    valid_json: float
    latency_p50_ms: int
    latency_p95_ms: int


def score(answers: Sequence[Answer]) -> Score:
    pairs = [
        ([_normal(claim, each.names) for claim in each.claims or ()], [_normal(c, each.names) for c in each.labels])
        for each in answers
    ]
    total = sum(len(claims) + len(labels) for claims, labels in pairs)

    def f1(agree: Callable[[Triple, Triple], bool]) -> float:
        return round(2 * sum(_matches(*pair, agree) for pair in pairs) / total, 3) if total else 1.0

    seconds = sorted(each.seconds for each in answers)
    return Score(
        strict_f1=f1(Triple.__eq__),
        loose_f1=f1(_loosely_same),
        subject_relation_f1=f1(_same_subject_and_relation),
        valid_json=round(sum(each.claims is not None for each in answers) / len(answers), 3),
        latency_p50_ms=round(median(seconds) * 1000),
        latency_p95_ms=round(seconds[math.ceil(0.95 * len(seconds)) - 1] * 1000),
    )


def best(scores: Mapping[str, Score]) -> str:
    """By loose F1, since the verifier compares meanings and not wordings. Of equals, the quicker."""
    return max(scores, key=lambda name: (scores[name].loose_f1, -scores[name].latency_p50_ms))


def table(scores: Mapping[str, Score]) -> str:
    width = max(map(len, ["reader", *scores]))
    rows = [f"{'reader':<{width}}  strict F1  loose F1  subject+relation F1  valid JSON  median ms  p95 ms"]
    for name, each in scores.items():
        rows.append(
            f"{name:<{width}}  {each.strict_f1:9.3f}  {each.loose_f1:8.3f}  {each.subject_relation_f1:19.3f}  "
            f"{each.valid_json:10.1%}  {each.latency_p50_ms:9}  {each.latency_p95_ms:6}"
        )
    return "\n".join([*rows, f"Best by loose F1: {best(scores)}"])


def _normal(claim: Triple, names: Names) -> Triple:
    """Aliases, widths and spaces make no difference, and `cannot` is `can`, negated."""
    subject, end = "", 0
    for mention in names.find(claim.subject):
        subject, end = subject + claim.subject[end : mention.start] + mention.name, mention.end
    unable = claim.relation == "cannot"
    return Triple(
        subject=_folded(subject + claim.subject[end:]),
        relation="can" if unable else claim.relation,
        object=_folded(claim.object),
        negated=claim.negated != unable,
    )


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split()) or text


def _matches(claims: Sequence[Triple], labels: Sequence[Triple], agree: Callable[[Triple, Triple], bool]) -> int:
    left = list(labels)
    for claim in claims:
        if label := next((label for label in left if agree(claim, label)), None):
            left.remove(label)
    return len(labels) - len(left)


def _same_subject_and_relation(claim: Triple, label: Triple) -> bool:
    return (claim.subject, claim.relation) == (label.subject, label.relation)


def _loosely_same(claim: Triple, label: Triple) -> bool:
    if not _same_subject_and_relation(claim, label) or claim.negated != label.negated:
        return False
    if claim.object in label.object or label.object in claim.object:
        return True
    ours, theirs = ({text[at : at + 2] for at in range(len(text) - 1)} for text in (claim.object, label.object))
    return bool(ours) and 2 * len(ours & theirs) >= LOOSE_OVERLAP * (len(ours) + len(theirs))
