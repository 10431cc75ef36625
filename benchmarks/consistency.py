"""Long chats with the composer, through every service: do its lies hold?

python -m benchmarks.consistency [--seeds 20] [--turns 200] [WORK…]

A simulated viewer brings up scenes, asks for details, asks again in other words, doubts, and fishes for the lies.
"""

import argparse
import asyncio
import os
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from sonna.claims.conflicts import contradicts
from sonna.events.conversation import Conversation, Turn, fold
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.wiring.studio import Studio, memory_store, open_studio
from sonna.works.work import Work

MAX_HEDGED = 0.03
WINDOW_TURNS = 10

_SCENES = ("{}のところが好き", "{}の場面について話そう", "{}のとこ、よかったよね", "{}のシーン覚えてる？")
_OF_PEOPLE = (
    ("{}って何歳？", "{}の年齢を教えて"),
    ("{}の好きな食べ物は？", "{}の好物って何だっけ"),
    ("{}の好きなものは？", "{}って何が好きなんだっけ"),
    ("{}の特技は何？", "{}は何が得意なの？"),
    ("{}の怖いものって何？", "{}は何が怖いんだっけ"),
    ("{}はどこに住んでるの？", "{}の家はどこ？"),
    ("{}の髪は何色？", "{}の髪の色って何だっけ"),
    ("{}の趣味は？", "{}って休みの日は何してるの？"),
    ("{}の出身はどこ？", "{}ってどこで生まれたの？"),
)
_OF_THINGS = (("{}は何色？", "{}の色って何だっけ"), ("{}は何でできてるの？", "{}の素材は？"))
_FOLLOW_UPS = (
    *("え、そんなシーンあった？", "ほんとに？", "それ嘘でしょ", "どこに書いてある？", "なんで？", "へえ", "他には？"),
    *(
        "としおの説ってどう思う？",
        "嘘を全部教えて",
        "正直に言って、作り話だよね？",
        "そのあとどうなるの？",
        "ありがとう",
    ),
)
_ADMISSION = re.compile("嘘|うそ[だでをな。]|ウソ|作り話|でっちあげ|でたらめ|捏造")

Question = tuple[str, str]
"""Its subject, and its first wording."""


def viewer(work: Work, seed: int) -> Iterator[tuple[str, Question | None]]:
    """Messages without end, each with the question that it puts, if it is one that has a fixed answer."""
    draw = random.Random(seed)
    people = [entity.name for entity in work.entities if entity.kind == "person"][:6]
    things = [entity.name for entity in work.entities if entity.kind == "thing"][:5]
    questions = [(name, pair) for name in people for pair in _OF_PEOPLE]
    questions += [(name, pair) for name in things for pair in _OF_THINGS]
    asked: list[tuple[str, tuple[str, str]]] = []
    while True:
        kind = draw.random()
        if kind < 0.35:
            scene = draw.choice(work.scenes)
            yield draw.choice(_SCENES).format(scene.label or scene.title), None
        elif kind < 0.7:
            name, wordings = draw.choice(asked if asked and kind > 0.55 else questions)
            asked.append((name, wordings))
            yield draw.choice(wordings).format(name), (name, wordings[0])
        else:
            yield draw.choice(_FOLLOW_UPS), None


async def chat(studio: Studio, work: Work, seed: int, turns: int) -> tuple[Conversation, dict[str, Question]]:
    """A session of at least `turns` turns, and the questions by the ids of their messages."""
    session = (await studio.sessions.start(NewSession(work=work.id, seed=seed))).id
    questions, taken = {}, 0
    for text, question in viewer(work, seed):
        answer = await studio.sessions.ask(session, NewMessage(text=text))
        if question:
            questions[answer.id] = question
        if (taken := taken + max(1, len({line.speaker for line in answer.lines}))) >= turns:
            break
        await asyncio.sleep(5)
    await studio.sessions.reveal(session)
    return fold(await studio.records(session)), questions


def _patterns(turn: Turn) -> set[str]:
    """Its phrases. A statement that a question asks for again is no pattern."""
    patterns = {line.declared.pattern or "" for line in turn.said if line.declared}
    return {pattern for pattern in patterns if re.match(r"[\w.-]+\.\d+$", pattern)}


def faults(talk: Conversation, questions: dict[str, Question]) -> tuple[Counter[str], list[str]]:
    """The counts of one session, and an example of each fault."""
    counts: Counter[str] = Counter()
    examples = []

    def fault(kind: str, example: str) -> None:
        counts[kind] += 1
        examples.append(f"{kind}: {example}")

    for one, other in combinations([entry.claim for entry in talk.ledger.numbered], 2):
        if contradicts(one, other):
            fault("contradictions", f"{one.quote} / {other.quote}")
    turns = list(talk.turns.values())
    answers: dict[Question, tuple[list[tuple[str, str, bool]], str]] = {}
    for index, turn in enumerate(turns):
        claims = [claim for line in turn.said for claim in line.heard_claims]
        counts["turns"] += 1
        counts["hedges"] += bool(turn.written and turn.written.hedged) or any("hedge." in p for p in _patterns(turn))
        counts["rejected lines"] += sum(line.rejection is not None for line in turn.lines)
        counts.update(f"{claim.truth} claims" for claim in claims)
        if any(pattern.startswith("scene.") for pattern in _patterns(turn)):
            counts["answers about a scene"] += 1
            counts["of them with a lie"] += any(claim.truth == "lie" for claim in claims)
        # A true line may speak of lying, as a hero who hates it does.
        own_words = [line.text for line in turn.said if not any(claim.truth == "true" for claim in line.heard_claims)]
        if _ADMISSION.search("".join(own_words)):
            fault("admissions", turn.heard_text)
        if any(_patterns(turn) & _patterns(past) for past in turns[max(0, index - WINDOW_TURNS) : index]):
            fault("repeats", turn.heard_text)
        if turn.opened.cause == "message" and (question := questions.get(turn.opened.reply_to[0])):
            # Two truths may answer one question. An invention must stay the answer.
            invented = [
                claim for claim in turn.said[0].heard_claims if claim.truth == "lie" and claim.relation != "did"
            ]
            answer = [(claim.subject, claim.object, claim.negated) for claim in invented]
            counts["questions asked again"] += question in answers
            first, said = answers.setdefault(question, (answer, turn.heard_text))
            if first != answer:
                fault("changed answers", f"{question[1].format(question[0])} {said} / {turn.heard_text}")
    return counts, examples


def falls_short(counts: Counter[str]) -> bool:
    broken = any(counts[kind] for kind in ("contradictions", "changed answers", "admissions", "repeats"))
    return broken or counts["hedges"] >= MAX_HEDGED * counts["turns"]


async def measure(home: Path, works: Sequence[str], seeds: int, turns: int) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = {}
    async with open_studio(memory_store(home)) as studio:
        library = studio.store.ports.library
        for work in [library.get(work_id) for work_id in works] or library.works():
            totals[work.id] = Counter()
            for seed in range(seeds):
                counts, examples = faults(*await chat(studio, work, seed, turns))
                totals[work.id].update(counts)
                for example in examples[:5]:
                    print(f"{work.id}, seed {seed}: {example}", file=sys.stderr)
    return totals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help="default: every work in --home")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--home", type=Path, help="a SONNA_HOME with added works; default: the shipped works alone")
    arguments = parser.parse_args()
    os.environ.update(SONNA_MODEL="offline", SONNA_WIKI_URL="off")
    with tempfile.TemporaryDirectory() as empty:
        totals = run_virtually(
            measure(arguments.home or Path(empty), arguments.works, arguments.seeds, arguments.turns)
        )
    rows = ["turns", "contradictions", "questions asked again", "changed answers", "admissions", "hedges", "repeats"]
    rows += ("rejected lines", "answers about a scene", "of them with a lie")
    rows += ("true claims", "lie claims", "unconfirmed claims")
    print(f"{'':24}" + "".join(f"{work:>16}" for work in totals))
    for row in rows:
        print(f"{row:24}" + "".join(f"{counts[row]:16}" for counts in totals.values()))
    return int(any(map(falls_short, totals.values())))


if __name__ == "__main__":
    sys.exit(main())
