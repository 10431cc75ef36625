"""Who says "I" in each part of a story."""

import re
from collections import Counter
from collections.abc import Sequence

from sonna.works.importers.entities import Pronoun
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS

_LAST_NOUN = re.compile(r"(?:お?[^\Wぁ-ん]{1,12}[ぁ-ん]?|(?<!\S)[ぁ-ん]{2,4})(?:さん|くん|ちゃん)?$")
_FIRST_PERSON = re.compile(f"(?<![一-龥])({'|'.join(sorted(LISTS['first_persons']))})(?=[はがのをに])")


def _teller(heading: str) -> tuple[str, bool] | None:
    """Whom a heading such as 「太郎の告白」 names, and whether it can only mean that they tell it."""
    found = PATTERNS["told_by"].search(heading)
    name = found and _LAST_NOUN.search(heading[: found.start()])
    return (name[0], bool(found[1])) if found and name else None


def chapter_narrators(found: Sequence[Stretch]) -> dict[str, Pronoun]:
    """By the chapter's title: the narrator that it names, in a story that several tell.

    「太郎の話」 may as well be a tale about 太郎, and counts only beside a heading that is plain.
    """
    words: dict[str, Counter[str]] = {}
    for stretch in found:
        if stretch.section.role == "story" and not stretch.section.script:
            own = words.setdefault(stretch.section.title, Counter())
            own.update(_FIRST_PERSON.findall("".join(stretch.told)))
    tellers = {title: teller for title in words if (teller := _teller(title))}
    if not any(is_plain and words[title] for title, (_, is_plain) in tellers.items()):
        return {}
    return {
        title: Pronoun(max(words[title], key=words[title].__getitem__, default="私"), name)
        for title, (name, is_plain) in tellers.items()
        if words[title] or (not is_plain and 2 * len(tellers) > len(words))
    }


def narrator_s_name(found: Sequence[Stretch], pronoun: str, title: str, characters: Sequence[str]) -> str | None:
    """The character that is the narrator: they say so, or the story is named after one who never acts in it."""
    told = "".join(text for stretch in found for text in stretch.told)
    for name in characters:
        if re.search(f"{pronoun}(?:の名前?は、?|こと){re.escape(name)}", told):
            return name
    acts = len(re.findall(f"{re.escape(title)}[はが]", told))
    return title if title in characters and acts * 50 <= told.count(f"{pronoun}は") else None
