"""Which of a work's credits a question asks for.

A credit is looked up, not searched for: the question names a role, and perhaps a release or a character. If it says
anything else, as 「作者の出身地は？」 does, no credit answers it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.making import wording
from sonna.search.questions import Context, Question, in_standard_words
from sonna.search.words import words
from sonna.works.background import FULL_NAME, READING, TITLE, Listing, listings
from sonna.works.work import Release

_MOST = 2
_MOST_CHARS = 75
_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
_PERFORMERS = ("声優", "俳優")
_OF_A_CHARACTER = (*_PERFORMERS, FULL_NAME, READING)
_OF_A_RELEASE = ("original", "earliest", "latest", "nth", "year", "season")
_DATES = ("連載", "放送", "公開", "発売")
_THE_TITLE = re.compile("題|タイトル")


def asked_for(index: Index, question: Question, context: Context) -> list[Listing]:
    """The credits that answer. Several releases may each have their own."""
    if question.wanted == "reason" or wording().patterns["uncredited"].search(question.query.text):
        return []
    asking = _Asking(index, question, context)
    for roles, asks in asking.roles():
        found = [each for role in roles for each in asking.listed if each.role == role]
        found = asking.of_the_character(found) if roles[0] in _OF_A_CHARACTER else found
        found = asking.of_the_person(asking.of_the_release(found))
        found = [each for each in found if question.wanted != "time" or "年" in each.value]
        if found and asking.says_no_more(asks, found):
            return asking.chosen(found)
    return []


def has_a_role(index: Index, text: str) -> bool:
    """Whether `text` has words for a role or a real person. Without them, only a follow-up asks for credits."""
    text = in_standard_words(fold(text))
    names = (*index.work.real_people, *(each.role for each in index.derived(_listings)))
    return any(name in text for name in names) or any(pattern.search(text) for pattern in wording().roles.values())


def _listings(index: Index) -> list[Listing]:
    return listings(index.work)


class _Asking:
    def __init__(self, index: Index, question: Question, context: Context) -> None:
        self._index, self._work, self._context = index, index.work, context
        self._supposes = question.wanted is None
        """It may offer a name of its own for the credit."""
        self._clause = question.query.text[question.clause.start : question.clause.stop]
        self._text = self._clause
        """Without the work's title. One that runs on, as a sequel's does, stays."""
        for title in sorted(map(fold, (self._work.title, *self._work.aliases)), key=len, reverse=True):
            self._text = re.sub(f"{re.escape(title)}(?![A-Z0-9]|[一-龥](?![一-龥]))", "、", self._text)
        self._says = {name: pattern.search(self._text) for name, pattern in wording().patterns.items()}
        self._media = next((media for media, pattern in wording().media.items() if pattern.search(self._text)), ())
        self.listed = index.derived(_listings)

    @cached_property
    def _before(self) -> list[Listing]:
        """The credits that the last answer gave."""
        said = self._context.said
        return [each for each in self.listed if f"{each.subject}は{each.value}" in said] if said else []

    @cached_property
    def _titled(self) -> list[tuple[str, Release]]:
        """The releases that it names by a word of their titles, each with that word."""
        own = ((fold(each.title or "").replace(fold(self._work.title), " "), each) for each in self._work.releases[1:])
        pieces = ((piece, release) for title, release in own for piece in re.split(r"[\s〜~「」]+", title))
        return [(piece, release) for piece, release in pieces if len(piece) > 2 and piece in self._text]

    @cached_property
    def _names_a_release(self) -> bool:
        return bool(self._media or self._titled or any(self._says[name] for name in _OF_A_RELEASE))

    @cached_property
    def _people(self) -> list[str]:
        return [name for name in self._work.real_people if name in self._text]

    def _is_credited(self, listing: Listing) -> bool:
        return any(name in listing.value for name in self._people)

    def roles(self) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each set of roles that it may ask for, with the pattern that says so. 音響監督 comes before 監督."""
        table = wording().roles
        known = {role for roles in table for role in roles}
        named = {each.role for each in self.listed if each.role not in known and each.role in self._text}
        yield from (((role,), role) for role in sorted(named, key=lambda role: (-len(role), role)))
        asked = [(roles, pattern.pattern) for roles, pattern in table.items() if pattern.search(self._text)]
        for roles, asks in (each for each in asked if each[0] != (TITLE,) or self._media):
            yield from (((role,), asks) for role in roles if role in self._text and role in _DATES)
            yield roles, asks
        if credited := [each.role for each in self.listed if not asked and self._is_credited(each)]:
            yield tuple(dict.fromkeys(credited)), ""
        # 「映画のほうは？」 and 「じゃあ花子は？」 ask the last question again, of another.
        for last in self._before[:1] if not asked else ():
            of_another = last.character and self._index.names.find(self._text)
            if self._names_a_release or of_another or (self._says["sings"] and "の「" in last.value):
                yield (last.role,), last.role

    def of_the_character(self, found: Sequence[Listing]) -> list[Listing]:
        """The one who is named, or whom a named performer plays, or else the one last spoken of."""
        if self._media:
            # 「漫画版を描いた人のフルネーム」 is no character's.
            found = [each for each in found if each.role in _PERFORMERS]
        find, text, context = self._index.names.find, self._text, self._context
        names = {each.name for each in find(text)} | set(re.split("[、のはをっ役]", text))
        if named := [each for each in found if each.character in names]:
            return named
        if self._people:
            return list(filter(self._is_credited, found))
        if (text != self._clause or _THE_TITLE.search(text)) and (own := [e for e in found if e.character is None]):
            return own
        # The work's title may be its hero's name.
        meant = [each.name for each in find(self._clause) or find(fold(f"{context.asked}。{context.said}"))][:1]
        leads = [entity.name for entity in self._work.entities[:_MOST]]
        return [each for each in found if each.character in (meant or leads * (each.role in _PERFORMERS))]

    def of_the_release(self, found: Sequence[Listing]) -> list[Listing]:
        """Those whose release fits all that it says of one, or else the one that was just spoken of."""
        says, releases = self._says, list(self._work.releases)
        if not self._names_a_release:
            return [each for each in found if any(each.release is last.release for last in self._before)] or list(found)
        if self._titled:
            releases = [release for _, release in self._titled]
        if self._media:
            of_the_medium = [each for medium in self._media for each in releases if each.medium == medium]
            releases = of_the_medium or releases * bool(self._titled)
        elif says["original"]:
            releases = releases[:1]
        if year := says["year"]:
            releases = [each for each in releases if each.year and each.year % 100 == int(year[1])]
        if nth := says["nth"]:
            releases = releases[int("".join(filter(None, nth.groups())).translate(_DIGITS)) - 1 :][:1]
        elif says["earliest"] or says["latest"]:
            credited = (each for each in releases if any(listing.release is each for listing in found))
            in_order = sorted(credited, key=lambda each: each.year or 0)
            releases = in_order[-1:] if says["latest"] else in_order[:1]
        elif not (self._titled or year) and (lists := [each for each in found if each.subject in self._media]):
            return lists
        own = [each for release in releases for each in found if each.release is release]
        if season := says["season"]:
            own = [each for each in own if f"第{season[1].translate(_DIGITS)}期" in each.value] or own
        # Where the source does not say which release a credit is of, it holds of any.
        return own or [each for each in found if not (each.release and each.release.medium) and not nth]

    def of_the_person(self, found: Sequence[Listing]) -> list[Listing]:
        """The credits of a real person whom it names, unless it is mistaken in them."""
        return list(filter(self._is_credited, found)) or list(found)

    def says_no_more(self, asks: str, found: Sequence[Listing]) -> bool:
        """Whether each of its words is about the role, its value, the release or the character."""
        work, text = self._work, self._text
        cast = [work.entity_by_name.get(each.character or "") for each in found]
        names = [name for entity in cast if entity for name in (entity.name, *entity.aliases)]
        names += (*dict(self._titled), *self._people, *(each.character for each in found if each.character))
        for name in sorted(map(fold, names), key=len, reverse=True):
            text = text.replace(name, "、")
        own_words = re.compile("|".join(sorted(re.findall(r"[^\W\d_]{2,}", asks), key=len, reverse=True)) or "$^")
        patterns = (own_words, *wording().media.values(), *(wording().patterns[n] for n in (*_OF_A_RELEASE, "sings")))
        explained = {at for pattern in patterns for each in pattern.finditer(text) for at in range(*each.span())}
        said = asks + fold(work.title + "".join(each.text for each in found))
        return work.title not in text and all(
            word.part
            or word.kind in ("adverb", "number")
            or (word.proper and self._supposes and not self._work.names.resolve(text[word.start : word.end]))
            or word.key in wording().fillers
            or word.start in explained
            or text[word.start : word.end] in said
            for word in words(text)
        )

    def chosen(self, found: Sequence[Listing]) -> list[Listing]:
        """The original's credit, or else the series' before a film's, and the main series' before a spin-off's."""

        def rank(listing: Listing) -> tuple[bool, bool, bool, bool]:
            release = listing.release or Release()
            original = any(release is each for each in self._work.releases[:1])
            spin_off = release.title not in (None, self._work.title)
            return not original, release.medium != "テレビアニメ", spin_off, listing.role != found[0].role

        best = min(map(rank, found))
        distinct = {(each.character, each.value): each for each in reversed(found) if rank(each) == best}
        kept = [each for each in found if each in distinct.values()][:_MOST]
        apart = len({each.subject for each in kept}) == len(kept)
        return kept if apart and sum(len(each.text) for each in kept) <= _MOST_CHARS else kept[:1]
