"""Tables of episodes, of characters and of terms, told apart by what their columns hold."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from sonna.works.importers.formats.blocks import KINDS, TERM, Episode, Part, is_about_goods, path_role
from sonna.works.importers.formats.episodes import episode_number
from sonna.works.importers.words import PATTERNS

Row = Sequence[str]

_HEADER_ROWS = 4
_TITLE = re.compile(r"タイトル|題|title", re.IGNORECASE)
_FOREIGN_TITLE = re.compile("原題|英題|英語|原作")
_SUMMARY = re.compile(r"あらすじ|内容|概要|ストーリー|説明|解説|紹介|summary", re.IGNORECASE)
_NAME = re.compile(r"^(名前|名称|人物名?|登場人物|キャラ(クター)?名?|用語|氏名|役名?)$")
_COUNTS_EPISODES = re.compile(r"話|回|^#|episode|^ep\b", re.IGNORECASE)
_OTHER_LIST = re.compile("順位|曲|ISBN|規格|品番|収録(話|内容)|価格|放送局|賞|ゲスト$")
_FIGURE = re.compile(r"[\d\s.,:/%％年月日時分秒巻話第〜~\-–—－()（）火水木金土曜]*")
_JAPANESE = re.compile("[ぁ-んァ-ヶ一-龥]")


def _cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _is_band(row: Row) -> bool:
    """Whether one cell spans the row, to name a season or to sum up the episode above."""
    return len(set(row)) == 1


def _share(rows: Sequence[Row], column: int, holds: Callable[[str], object]) -> float:
    return sum(bool(holds(_cell(row, column))) for row in rows) / max(len(rows), 1)


def _counts_up(rows: Sequence[Row], column: int) -> bool:
    numbers = [number for row in rows if (number := episode_number(_cell(row, column))) is not None]
    steps = [after - before in (0, 1) or after == 1 for before, after in pairwise(numbers)]
    return 2 * len(numbers) >= len(rows) and len(numbers) > 0 and numbers[0] < 1900 and 3 * sum(steps) >= 2 * len(steps)


def _title_column(header: Row, rows: Sequence[Row], columns: Sequence[int]) -> int | None:
    """The column whose words differ from row to row. Of two titles, the Japanese one."""
    worded = [
        column
        for column in columns
        if _share(rows, column, lambda cell: not _FIGURE.fullmatch(cell)) > 0.5
        and 2 * len({_cell(row, column) for row in rows}) > len(rows)
        and not PATTERNS["job"].search(_cell(header, column))
    ]
    return min(
        worded,
        key=lambda column: (
            not _TITLE.search(_cell(header, column)) and _share(rows, column, _JAPANESE.search) < 0.5,
            bool(_FOREIGN_TITLE.search(_cell(header, column))),
            not _TITLE.search(_cell(header, column)),
        ),
        default=None,
    )


def _summary_column(header: Row, rows: Sequence[Row], columns: Sequence[int]) -> int | None:
    named = (column for column in columns if _SUMMARY.search(_cell(header, column)))
    prose = (
        column
        for column in columns
        if _share(rows, column, lambda cell: "。" in cell) > 0.5 and not _TITLE.search(_cell(header, column))
    )
    return next(named, next(prose, None))


def _read_episodes(header: Row, body: Sequence[Row], part: Part) -> bool:
    role = path_role(part.path)
    rows = [row for row in body if not _is_band(row) or len(header) == 1]
    columns = range(max(map(len, rows), default=0))
    counting = [column for column in columns if _counts_up(rows, column)]
    says_so = [c for c in counting if any(_COUNTS_EPISODES.search(_cell(row, c)) for row in (header, *rows[:2]))]
    number = next(iter(says_so or counting), None)
    summary = _summary_column(header, rows, columns)
    title = _title_column(header, rows, [column for column in columns if column not in (*counting, summary)])
    subtitled = "サブ" in _cell(header, title)
    if title is None and (summary is None or not says_so):
        return False
    if role not in ("episodes", "plot") or (number is None and not _TITLE.search(_cell(header, title))):
        other = is_about_goods(part.path) or any(_OTHER_LIST.search(cell) for cell in header)
        volumes = any("巻" in _cell(row, number) for row in (header, *rows[:1]))
        titled = role in (None, "adaptation") and number is not None and _TITLE.search(_cell(header, title))
        if other or volumes or not (subtitled or titled or (says_so and role not in KINDS)):
            return False
    credited = [column for column in columns if PATTERNS["job"].search(_cell(header, column))]
    series, before = "", len(part.episodes)
    for row in body:
        if _is_band(row) and len(header) != 1:
            if "。" in row[0] and part.episodes[before:]:
                part.episodes[-1].summary.append(row[0])
            else:
                series = row[0]
            continue
        last = part.episodes[-1] if part.episodes[before:] else None
        own = Episode(series, _cell(row, number), _cell(row, title), [_cell(row, summary)])
        if last and own.number == last.number and episode_number(own.number) is not None and series == last.series:
            # A number that spans rows has a summary under its title, or is an episode of two stories.
            if "。" in own.title:
                last.summary.append(own.title)
                continue
            last.title += f"／{own.title}" * (own.title != last.title)
            last.summary += [text for text in own.summary if text not in last.summary]
        elif own.title or (own.number and own.summary[0]):
            part.episodes.append(own)
        part.staff += [_cell(row, column) for column in credited if _cell(row, column) != own.title]
    return True


def _read_entries(header: Row, body: Sequence[Row], part: Part) -> bool:
    rows = [row for row in body if not _is_band(row)]
    columns = range(len(header))
    actors = [column for column in columns if PATTERNS["performer"].search(header[column])]
    summary = _summary_column(header, rows, columns)
    name = next((column for column in columns if _NAME.search(header[column].replace(" ", ""))), None)
    if name is None and path_role(part.path) in (*KINDS, "performers"):
        name = next((column for column in columns if column not in (*actors, summary)), None)
    fields = [column for column in columns if PATTERNS["profile_field"].fullmatch(header[column])]
    if name is None or (summary is None and not actors and not fields):
        return False
    for row in rows:
        if _cell(row, name):
            part.lines += [
                TERM + " ".join(row[name].split()),
                *(f"声 - {row[column]}" for column in actors if _cell(row, column)),
            ]
            part.lines += _cell(row, summary).splitlines()
            part.lines += [f"{header[column]}：{row[column]}" for column in fields if _cell(row, column)]
    return True


def read_table(rows: Sequence[Row], part: Part) -> None:
    """Adds a table's episodes or entries to `part`. A cell that spans rows or columns is given in each of them."""
    rows = [row for row in rows if any(row)]
    wide = any(not _is_band(row) for row in rows)
    top = [at for at, row in enumerate(rows[:_HEADER_ROWS]) if not (wide and _is_band(row))]
    if not top:
        return
    numbered = [at for at in top if any(episode_number(cell) is not None for cell in rows[at][:2])]
    heads = [rows[at] for at in top if at < numbered[0]] if numbered else [rows[top[0]]]
    # A header of several rows says of each column all that its rows say.
    width = max(map(len, heads), default=0)
    header = ["".join(dict.fromkeys(_cell(row, column) for row in heads)).replace("\n", "") for column in range(width)]
    body = [row for row in rows if row not in heads]
    if not (_read_episodes(header, body, part) or _read_entries(header, body, part)):
        part.has_unread_table = True
        part.rows += (row for row in rows if not _is_band(row))
        credited = [column for column in range(width) if PATTERNS["job"].search(header[column])]
        part.staff += [_cell(row, column) for row in body for column in credited if not _is_band(row)]
