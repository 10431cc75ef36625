"""Text for a terminal. What a viewer or a model wrote must not be able to move the cursor or fake a line."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sonna.claims.model import Truth
from sonna.events.reveal.markdown import MARKS
from sonna.events.reveal.reveal import Reveal, cite

STYLES: dict[Truth, str] = {"true": "green", "lie": "bold red", "unconfirmed": "yellow"}

_PIPED_WIDTH = 180
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Sequence[str]]], *, ruled: bool = False) -> None:
    """A cell is a list of lines. In a pipe the table is as wide as a wide terminal."""
    table = Table(box=box.SQUARE if ruled else box.SIMPLE_HEAD, show_lines=ruled, expand=ruled)
    for heading in headings:
        table.add_column(Text(plain(heading)), overflow="fold", ratio=1)
    for row in rows:
        table.add_row(*(Text("\n".join(map(plain, cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH).print(table)


def print_reveal(reveal: Reveal, out: Console) -> None:
    out.print("\n答え合わせ", style="bold")
    numbers = {claim.id: claim.number for claim in reveal.claims}
    for claim in reveal.claims:
        mark = (f"{claim.number:>2} 【{MARKS[claim.truth]}】", STYLES[claim.truth])
        out.print(Text.assemble(mark, plain(f"{claim.speaker}「{claim.text}」")))
        why = cite(claim.citation) if claim.citation else claim.note or ""
        bases = "、".join(str(numbers[base]) for base in claim.based_on)
        out.print(plain(f"     {why}" + (f"（{bases} から広がった話）" if bases else "")), style="dim")
    counts = (f"{MARKS[truth]} {sum(claim.truth == truth for claim in reveal.claims)}" for truth in MARKS)
    score = f"。予想は{reveal.score.guessed}問中{reveal.score.right}問正解" if reveal.score.guessed else ""
    out.print(f"\n{'、'.join(counts)}{score}。")
