"""How often the rules are right about a shift and another work, and how much the gate leaves to a judge.

No key is used. It needs `../shared/data`, and Debian's MediaWiki, which it loads with those articles on loopback.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.retrieval import CASES, DATA, ROOT, SHIPPED, everyday_messages, rows, shown
from harness.mediawiki import running_wiki
from sonna.cli.probes import topic as probe
from sonna.japanese.files import read_text
from sonna.runtime.service import Ports
from sonna.search.index import Index
from sonna.topic import effects
from sonna.topic.gate import Verdict, weigh
from sonna.topic.request import Question

ARTICLES = {"ああっ女神さまっ": "aa_megamisama", "アップルシード": "appleseed", "うる星やつら": "urusei_yatsura"}
REMARKS = ("{}のほうが好き", "{}みたいだね", "{}って知ってる？", "昨日{}を見たんだ", "そういえば{}は？")


async def shifts(ports: Ports, name: str, paths: list[Path]) -> bool:
    verdicts: list[Verdict] = []

    def watched(index: Index, question: Question, text: str) -> Verdict:
        verdicts.append(weigh(index, question, text))
        return verdicts[-1]

    right, open_to_a_judge = [], []
    with patch.object(effects, "weigh", watched):
        for case in rows(*paths):
            answer = await probe.answer(probe.Case(**case), ports.library.get(case["work"]), ports)
            other = bool(answer["other_work"])
            right.append(case["shifts"] in (None, answer["shift"]) and case["names_other_work"] == other)
            open_to_a_judge.append(not verdicts[-1].sure and not other)
    spare = shown(f"messages that the gate leaves to a judge, {name}", open_to_a_judge, most=0.3)
    return shown(f"topic cases right, {name}", right, least=0.9) and spare


async def other_works(ports: Ports) -> bool:
    work = ports.library.get(SHIPPED[0])

    async def named(text: str) -> str | None:
        title: str | None = (await probe.answer(probe.Case(text=text), work, ports))["other_work"]
        return title

    noticed = [await named(remark.format(title)) == title for title in ARTICLES for remark in REMARKS]
    met = shown("titles that only the wiki has, noticed", noticed, least=0.9)
    # No label says which messages name a work, so those that rightly do are counted against it too.
    taken = [await named(text) is not None for text in everyday_messages()[::4]]
    return shown("everyday messages taken for another work, held out", taken, most=0.02) and met


def main() -> int:
    pages = {title: read_text(DATA / "wikipedia" / f"{file}.wikitext") for title, file in ARTICLES.items()}
    with tempfile.TemporaryDirectory() as folder, running_wiki(Path(folder, "wiki"), pages) as wiki:
        os.environ |= {"SONNA_WIKI_URL": wiki.api, "SONNA_OTHER_WORK_TIMEOUT_S": "4", "SONNA_MODEL": "offline"}
        ports = Ports.at(Path(folder, "home"))

        async def measure() -> list[bool]:
            return [
                await shifts(ports, "tuned on", [ROOT / "harness/cases/topic.jsonl", CASES / "topic-tuning.jsonl"]),
                await shifts(ports, "held out", [CASES / "topic-held-out.jsonl"]),
                await other_works(ports),
            ]

        return 0 if all(asyncio.run(measure())) else 1


if __name__ == "__main__":
    sys.exit(main())
