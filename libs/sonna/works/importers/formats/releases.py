"""An article's credits: its infoboxes, staff lists, cast lists and songs, each under the release that it belongs to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sonna.works.importers.document import Section
from sonna.works.importers.formats import values
from sonna.works.importers.formats.blocks import BRACKETS, TERM, Infobox, Part, entries, heading_role, inline_entry
from sonna.works.importers.formats.credits import credited_in_prose, performers_in, playing, roles, without_credits
from sonna.works.importers.passages import sentences
from sonna.works.importers.words import MEDIA, PATTERNS, ROLES
from sonna.works.work import Credit, Release

_MAX_ROLE_CHARS = 16
_MAX_RELEASES = 100
_YEAR = re.compile("(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?=年)")
_ANIMATED = ("テレビアニメ", "OVA")
_SONGS = ("オープニング", "エンディング", "挿入歌", "主題歌")
_SONG = re.compile("[「『]([^「」『』]{1,60})[」』]")
_SINGER = re.compile(
    r"^(?:[^。、]{1,20}を演じる)?([^。「」]{1,30}?)による|歌[）)]?(?:\s?[-–：:]\s?|は)([^/／。\n]{1,30})"
)
_DATE = "[0-9]{4}年(?:[0-9・]{1,5}[月号]){0,2}号?"
_IN_THE_LEAD = {
    "掲載誌": re.compile("『([^』]{2,20})』[^。『]{0,90}(?:連載|掲載)"),
    "累計部数": re.compile("累計[^。、0-9]{0,12}([0-9][0-9,.万億]{1,12}部)"),
    "受賞歴": re.compile("((?:第[0-9]+回)?[一-龥ァ-ヶー]{2,16}賞(?:[一-龥ァ-ヶー]{1,10}部門)?)を?受賞"),
}
_VOLUMES = re.compile("(?:全|既刊)[0-9]+巻")
_SERIALISED = re.compile(f"({_DATE})(?:から|より)(?:({_DATE})(?:まで|にかけて))?[^。]{{0,40}}連載")


@dataclass(slots=True)
class _Found:
    """A release, as far as it has been read. What is said first holds, which is the infobox's."""

    medium: str | None
    title: str | None = None
    year: int | None = None
    credits: dict[tuple[str, str | None], str] = field(default_factory=dict)

    def add(self, rows: Iterable[tuple[str, str]]) -> None:
        cells: dict[str, str] = {}
        for name, cell in rows:
            for role in _roles_of(name):
                cells.setdefault(role, cell)
        start, end = cells.pop("開始", ""), cells.pop("終了", "")
        dated = _YEAR.search(start or cells.get("公開") or cells.get("発売") or "")
        self.year = self.year or (int(dated[0]) if dated else None)
        ran = {"漫画": "連載", "小説": "刊行", "テレビアニメ": "放送", "ドラマ": "放送"}.get(self.medium or "", "発売")
        said = {role: (values.counted if role in ("巻数", "話数") else values.spoken)(c) for role, c in cells.items()}
        for role, value in (said | {ran: values.period(start, end) or said.get(ran, "")}).items():
            if value:
                self.credits.setdefault((role, None), value)

    def cast(self, role: str, performers: str, *, voiced: bool = True) -> None:
        character = "".join(re.split("[/／]", BRACKETS.sub("", without_credits(role)))[0].split())
        is_voice = voiced and self.medium not in ("実写映画", "ドラマ", "舞台")
        if character and (value := values.spoken(performers)):
            self.credits.setdefault(("声優" if is_voice else "俳優", character), value)


def medium_of(words: str) -> str | None:
    return next((medium for medium, pattern in MEDIA.items() if pattern.search(words)), None)


def _roles_of(name: str) -> Iterator[str]:
    """「監督・脚本」 is two."""
    for each in re.split("[・/／、]", BRACKETS.sub("", name).strip()):
        known = next((role for role, pattern in ROLES.items() if pattern.fullmatch(each)), None)
        if known or (PATTERNS["job"].search(each) and not each.isascii() and len(each) <= _MAX_ROLE_CHARS):
            yield known or each


def _in_infoboxes(boxes: Sequence[Infobox], found: list[_Found]) -> None:
    shared: list[tuple[str, str]] = []
    for box in boxes:
        fields = box.fields
        if box.name.endswith("/header"):
            shared = list(fields.items())
        elif box.name.endswith("/cast") and found:
            for pair in zip(fields.get("役名", "").split("\n"), fields.get("出演者", "").split("\n"), strict=False):
                found[-1].cast(*pair)
        elif "コンテンツ" in fields:
            found += _listed(fields["コンテンツ"].split("\n"))
        else:
            titles = BRACKETS.sub("", fields.get("タイトル", fields.get("作品名", ""))).split("\n")
            title = next((each.strip() for each in titles if not MEDIA["映画"].match(each)), None)
            release = _Found(
                medium_of(fields.get("メディア", "") if "drama" in box.name else "") or medium_of(box.name), title
            )
            release.add([*fields.items(), *shared])
            if release.credits and "キャラクター" not in box.name:
                found.append(release)
                shared = []


def _listed(lines: Sequence[str]) -> Iterator[_Found]:
    """The titles under 「劇場版」 or 「OVA」."""
    medium = None
    for line in lines:
        if heading_role(line) or re.fullmatch("(TV|テレビ)シリーズ", line):
            medium = medium_of(line)
        elif medium:
            yield _Found(medium, line)


def _of_the_original(parts: Sequence[Part], found: list[_Found]) -> None:
    """The lead and the list of books credit the original, which matters where there is no infobox."""
    text = BRACKETS.sub("", "".join(line for part in parts if not part.path for line in part.lines if "。" in line))
    books = (
        line for part in parts if not part.path or re.search("書誌|単行本|既刊", part.path[0]) for line in part.lines
    )
    opening = "".join(sentences(text)[:1])
    if not found:
        found.append(_Found(medium_of(opening.partition("は")[2][-12:])))
    if found[0].medium in ("漫画", "小説", None):
        authors = "、".join(dict.fromkeys(credited_in_prose(opening)))
        rows = [(role, said[1]) for role, pattern in _IN_THE_LEAD.items() if (said := pattern.search(text))]
        rows += [("巻数", volumes[0]) for volumes in map(_VOLUMES.search, books) if volumes]
        if ran := _SERIALISED.search(text):
            rows += [("開始", ran[1]), ("終了", ran[2] or "連載中")]
        found[0].add([("作者", authors), *rows])


def _staff(part: Part) -> Iterator[tuple[str, str]]:
    """「監督 - 甲」, as a line, as a term over a line, or as a table's row with a column for each season."""
    for line, after in zip(part.lines, [*part.lines[1:], ""], strict=False):
        if "。" not in line and (both := inline_entry(line.lstrip(TERM))):
            yield both
        elif line.startswith(TERM) and not re.search(f"[。「：{TERM}]| - ", after):
            yield line[1:], after
    for row in part.rows if any("スタッフ" in heading for heading in part.path) else ():
        labelled = zip(part.rows[0][1:], row[1:], strict=False)
        differ = len(set(row[1:])) > 1 and row is not part.rows[0]
        yield row[0], "\n".join(f"{cell}（{head}）" if differ else cell for head, cell in labelled if cell != row[0])


def _songs(part: Part) -> Iterator[tuple[str, str]]:
    """Each kind of song, with those of that kind: 「甲の『曲名』」."""
    songs: dict[str, list[str]] = {}
    kind = next((each for each in _SONGS if each in "".join(part.path[-1:])), None)
    for line, after in zip(part.lines, [*part.lines[1:], ""], strict=False):
        song = _SONG.search(line) if "。" not in line else None
        told = after if song and not after.startswith((TERM, "「")) else ""
        said = _SONG.sub("", line + told.partition("。")[0]) if "。" not in line else ""
        kind = next((each for each in _SONGS if each in said), kind) if song or line.startswith(TERM) else kind
        if song and kind:
            singer = _SINGER.search(told)
            by = values.spoken(singer[1] or singer[2]) + "の" if singer else ""
            season = values.season_in(said)
            songs.setdefault(kind, []).append(f"{season}：" * bool(season) + f"{by.replace('、', 'と')}「{song[1]}」")
    yield from ((kind, "\n".join(own)) for kind, own in songs.items())


def _release_at(path: tuple[str, ...], years: dict[tuple[str, ...], int], found: list[_Found]) -> _Found:
    """The release that a heading lies under: one that an infobox has, or else a new one."""
    own = tuple(
        heading for heading in path if heading_role(heading) not in ("outside", "performers") or medium_of(heading)
    )
    while own and heading_role(own[-1]) in ("outside", "performers") and "（" in own[-1]:
        own = own[:-1]
    medium = next(filter(None, map(medium_of, reversed(own))), None)
    if medium is None:
        return next((each for each in found if each.medium not in ("漫画", "小説")), found[0])
    name = BRACKETS.sub("", own[-1]).strip()
    title = None if medium_of(name) or heading_role(name) else name
    year, alike = years.get(own), [each for each in found if each.medium == medium]
    same = [each for each in found if title and each.title == title and each.medium in (medium, "テレビアニメ")]
    same += [each for each in alike if year and each.year == year]
    same += [each for each in alike if not title and not (year and each.year)]
    if not same:
        found.append(_Found(medium, title, year))
    return same[0] if same else found[-1]


def _voices(part: Part) -> Iterator[tuple[str, str, bool]]:
    """Who plays each entry of a list of characters, and whether by voice alone."""
    for term, body in entries(part.lines, inline=True):
        name = term or "".join(part.path[-1:]) * (len(part.path) > 1)
        for line in (name, *body):
            voiced = not re.search(r"(?:^|[（(、])\s?演|俳優", line)
            yield from ((name, performers, voiced) for performers in performers_in(line))


def releases_of(placed: Sequence[tuple[Part, str | None]], sections: Sequence[Section]) -> tuple[Release, ...]:
    """`placed` is the article's parts with their roles, and `sections` what it tells of the story."""
    found: list[_Found] = []
    _in_infoboxes([box for part, _ in placed for box in part.boxes], found)
    _of_the_original([part for part, _ in placed], found)
    story = "\n".join(text for section in sections for text in (section.title, *section.paragraphs))
    years: dict[tuple[str, ...], int] = {}
    for part, _ in placed:
        if dated := _YEAR.search("".join((*part.path[-1:], *(line for line in part.lines if "。" in line)))):
            years.setdefault(part.path, int(dated[0]))
    listed = _Found(None)
    for part, role in placed:
        rows = (
            [*_staff(part), *_songs(part)] if role in ("outside", "adaptation", "performers") or not part.path else []
        )
        rows = [(name, cell) for name, cell in rows if any(_roles_of(name))]
        cast = [(name, actors) for name, actors, _ in roles(part, story) if actors] if role == "performers" else []
        if (rows or cast) and len(found) < _MAX_RELEASES:
            release = _release_at(part.path, years, found) if part.path else found[0]
            release.add(rows)
            for name, actors in (pair for pair in cast if not any(_roles_of(pair[0])) and pair[0] != "役名"):
                release.cast(name, actors)
        for name, performers, voiced in _voices(part) if role == "cast" else ():
            listed.cast(name, performers, voiced=voiced)
    for name, performer in (pair for part, _ in placed for line in part.lines for pair in playing(line)):
        if name in story and not any(who and name in who for each in (*found, listed) for _, who in each.credits):
            listed.cast(name, performer, voiced=any(each.medium in _ANIMATED for each in found))
    return tuple(
        Release(
            medium=each.medium,
            title=each.title or None,
            year=each.year,
            credits=tuple(Credit(role=role, value=v, character=who) for (role, who), v in each.credits.items()),
        )
        for each in (*found[:_MAX_RELEASES], listed)
        if each.credits or each.title
    )
