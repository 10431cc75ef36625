"""What can be told of a model's sentence without a model: its form, and whether the source has its words."""

import re
import unicodedata
from collections.abc import Iterable

from sonna.claims import guard
from sonna.japanese.morphemes import morphemes
from sonna.works.work import Scene, Work

MIN_QUOTE_LETTERS = 5
MAX_SENTENCE_CHARS = 80

_QUOTATION = re.compile("「[^「」]*」|『[^『』]*』")
_NOT_SPOKEN = re.compile(r"[。\x00-\x1f{}\[\]<>]")
_POLITE = ("です", "ます")
_PREDICATES = {"動詞", "形容詞", "助動詞", "動詞的", "形容詞的"}
"""The last two are suffixes, as in 欲しがる and 言いにくい."""


def letters(text: str) -> str:
    """Models change widths, spaces and punctuation as they copy."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def letter(given: str) -> str:
    """The letter by which a reply points into its prompt, whether it says A, ａ or 場面A."""
    return letters(given)[-1:].upper()


def quoted_from(text: str, quote: str) -> str | None:
    """The words of `text` that `quote` copies, as `text` has them."""
    wanted = letters(quote)
    # Half-width kana take two characters for one, so the text is normalised only where it must be.
    for form in (text, unicodedata.normalize("NFKC", text)):
        places = [(at, letter) for at, char in enumerate(form) for letter in letters(char)]
        start = "".join(letter for _, letter in places).find(wanted)
        if start >= 0 and len(wanted) >= MIN_QUOTE_LETTERS:
            return form[places[start][0] : places[start + len(wanted) - 1][0] + 1]
    return None


def nouns(text: str) -> dict[str, str]:
    """Those that carry content: each one's normal spelling, with its spelling here."""
    words = (word for word in morphemes(text, "A") if word.pos[0] == "名詞" and word.pos[2] != "副詞可能")
    return {word.normal: word.surface for word in words if word.normal not in ("こと", "事", "もの", "物")}


def phrase(text: str, max_chars: int) -> str | None:
    """`text` without a full stop, if it is one short piece that may be said."""
    text = text.rstrip("。")
    sayable = not _NOT_SPOKEN.search(_QUOTATION.sub(lambda quotation: quotation[0].replace("。", ""), text))
    return text if 0 < len(text) <= max_chars and sayable and not guard.objection(text) else None


def sentence(text: str) -> str | None:
    """`text` with its full stop, if it is one plain-form sentence to which a speaker can add her own ending."""
    if not (body := phrase(text, MAX_SENTENCE_CHARS)):
        return None
    words = morphemes(body, "A")
    polite = any(word.pos[0] == "助動詞" and word.lemma in _POLITE for word in words[-3:])
    return f"{body}。" if _PREDICATES.intersection(words[-1].pos[:2]) and not polite else None


def reason(text: str) -> str | None:
    """A clause that ends in から or ため."""
    clause = phrase(text.rstrip("。").removesuffix("だ"), MAX_SENTENCE_CHARS)
    return clause if clause and clause.endswith(("から", "ため")) else None


def with_subject(work: Work, subject: str, text: str) -> tuple[str, str] | None:
    """The subject by its canonical name, and the sentence that opens with it. None if it opens otherwise."""
    name = work.names.resolve(subject) or subject
    entity = work.entity_by_name.get(name)
    spellings = sorted({subject, name, *(entity.aliases if entity else ())}, key=len, reverse=True)
    opening = next((each for each in spellings if each and text.startswith(each)), None)
    whole = opening and sentence(name + text.removeprefix(opening))
    return (name, whole) if whole and name else None


def names_a_real_person(work: Work, texts: Iterable[str | None]) -> bool:
    people = {letters(name) for name in (*work.real_people, *(source.author or "" for source in work.sources))}
    return any(person in letters(text) for text in texts if text for person in people if person)


def has_the_nouns_of(source: str, text: str) -> bool:
    # A name that no dictionary has is cut differently in each sentence, so a noun may also stand there as it is.
    unseen = {noun for noun, surface in nouns(text).items() if surface not in source}
    return not unseen or unseen <= nouns(source).keys()


def names_someone_yet_to_come(work: Work, moment: Scene, text: str) -> bool:
    if moment.position is None:
        return False
    story = [(scene.position, scene) for scene in work.scenes if scene.position is not None]
    for name in {mention.name for mention in work.names.find(text)}:
        spellings = (name, *work.entity_by_name[name].aliases)
        met = [
            position
            for position, scene in story
            if name in scene.entities or any(each in passage.text for passage in scene.passages for each in spellings)
        ]
        if met and min(met) > moment.position:
            return True
    return False
