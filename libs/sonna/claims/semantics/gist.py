"""Which sentences may be spoken before a checker has read them. In doubt, a sentence is not `plain`."""

import re
from collections.abc import Sequence

from sonna.claims.lexicon import among
from sonna.claims.model import Gist
from sonna.claims.semantics.reader import Reader, Statement, is_personal, is_small_talk
from sonna.claims.syntax.phrases import Phrase
from sonna.claims.syntax.tokens import Token, sentences
from sonna.claims.syntax.tree import Noun

_ORDER: tuple[Gist, ...] = ("plain", "remark", "narrative")
_QUESTION = re.compile(r"(?:[？?]|か|かな|っけ)[。！!]*$")
_TAG = re.compile("でしょ|だろ|じゃん|じゃな|よね|って")
_OPENER_CHARS = 16
_SHARING = re.compile(r"[ねな][ぇえぁあ]?[。！!…]*$")
_REQUEST = re.compile(r"(?:[てで](?:ください|ごらん)?|ましょう)[ねよ]?$")


def gist(reader: Reader, text: str, before: Sequence[str], asked: str, *, opener: bool = False) -> Gist:
    """That of the sentence which most needs checking. No parser is run."""
    statements = reader.read(text, reader.context(before), parser=False)[0]
    found: list[Gist] = ["plain"]
    for offset, sentence in sentences(text):
        own = [one for one in statements if one.sentence == offset]
        phrases = reader.phrases(sentence)
        reacts = opener and not any(one.claims for one in own) and _shares_a_feeling(sentence, phrases)
        found.append("plain" if reacts else _gist(sentence, phrases, own, asked))
    return max(found, key=_ORDER.index)


def _gist(sentence: str, phrases: Sequence[Phrase], statements: Sequence[Statement], asked: str) -> Gist:
    phrases = [phrase for phrase in phrases if not _is_aside(phrase)]
    if not phrases or _is_label(sentence, phrases, asked):
        return "plain"
    if any(one.claims for one in statements) or any(token.name for phrase in phrases for token in phrase.content):
        return "narrative"
    if _only_asks(sentence, phrases) or all(_is_chat(phrase, phrases) for phrase in phrases):
        return "plain"
    return "narrative" if _tells(phrases, statements) else "remark"


def _shares_a_feeling(sentence: str, phrases: Sequence[Phrase]) -> bool:
    """息が止まるね has the grammar of a deed, so only its writer's word that it opens the turn lets it pass."""
    tokens = [token for phrase in phrases for token in phrase.content]
    if len(sentence) > _OPENER_CHARS or not _SHARING.search(sentence):
        return False
    if any(token.name or token.count or _is_about_the_telling(token) for token in tokens):
        return False
    # A deed has a place, a tool or a partner, and a feeling none.
    placed = any(phrase.role in ("に", "へ", "で", "と", "から") and _has_content(phrase) for phrase in phrases)
    return not placed and all(
        _is_present(phrase) and not (phrase.ending and phrase.ending.ongoing) for phrase in phrases
    )


def _is_empty(token: Token) -> bool:
    """Whether the word could be about no story."""
    closed = token.pos[0] in ("感動詞", "接続詞", "代名詞", "連体詞", "副詞", "接頭辞")
    return not token.name and (closed or among("fillers", token.word) or is_small_talk(token.word))


def _has_content(phrase: Phrase) -> bool:
    return not all(map(_is_empty, phrase.content))


def _is_aside(phrase: Phrase) -> bool:
    """An interjection, a greeting, or a viewer's name called out."""
    head = phrase.content[-1]
    if any(token.name for token in phrase.content) or not _is_present(phrase):
        return False
    called = phrase.kind == "noun" and head.surface.endswith("さん") and phrase.paused and not phrase.particles
    greeting = among("greetings", head.word) or phrase.content[0].surface + phrase.particles == "はじめまして"
    return (
        called
        or greeting
        or head.pos[0] in ("感動詞", "接続詞")
        or (phrase.kind == "adverb" and not _has_content(phrase))
    )


def _is_present(phrase: Phrase) -> bool:
    """Affirmative, and neither told in the past nor offered as an explanation."""
    ending = phrase.ending
    if ending is None:
        return not any(token.normal in ("た", "ない", "無い") for token in phrase.tail)
    explains = ending.explained and phrase.content[-1].pos[0] != "代名詞"
    return not (ending.past or ending.negated or ending.passive or explains or ending.link == "quote")


def _is_label(sentence: str, phrases: Sequence[Phrase], asked: str) -> bool:
    """濁流のところだね points at a scene, with one noun or in the viewer's own words, and tells nothing of it."""
    *words, scene = phrases
    if not (words and len(scene.content) == 1 and among("scenes", scene.content[0].word) and _is_present(scene)):
        return False
    bare = len(words) == 1 and words[0].particles == "の" and words[0].role == "の" and len(words[0].content) == 1
    if bare:
        noun = words[0].content[0]
        return not (noun.count or among("discourse", noun.word) or among("speakers", noun.word))
    return sentence[words[0].start : scene.start] in asked and (words[-1].link == "relative" or words[-1].role == "の")


def _only_asks(sentence: str, phrases: Sequence[Phrase]) -> bool:
    """A request or a question of one clause. One that describes a thing or suggests its answer tells something."""
    *words, last = phrases
    ending = last.ending
    if any(phrase.ending or (phrase.role == "の" and _has_content(phrase)) for phrase in words):
        return False
    tokens = [token for phrase in phrases for token in phrase.content]
    if any(token.count or _is_about_the_telling(token) or among("speakers", token.word) for token in tokens):
        return False
    if ending and (ending.passive or _TAG.search(last.particles)):
        return False
    if last.kind == "verb" and _REQUEST.search(last.particles):
        return True
    if not _QUESTION.search(sentence.strip()):
        return False
    is_open = any(among("questions", token.word) for token in tokens)
    return is_open or not any(map(_has_content, phrases)) or not (ending and (ending.past or ending.ongoing))


def _is_about_the_telling(token: Token) -> bool:
    """嘘, 冗談 and 設定 are small talk, and yet the stuff of a confession."""
    return token.pos[0] == "名詞" and among("discourse", token.word) and not among("scenes", token.word)


def _is_chat(phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """Whether the phrase can be a part of an evaluation or of small talk, and of nothing else."""
    head, ending = phrase.content[-1], phrase.ending
    if _has_content(phrase) or not _is_present(phrase):
        return False
    if among("speakers", head.word):
        return phrase.role not in ("が", "の")
    if ending is None:
        return not _is_about_the_telling(head) or phrase.role == "が"
    # あるよ and 違うよ answer a question about the story, and so may 好きだよ and 三日後だよ.
    if among("existence", head.word) or among("verdicts", head.word):
        return False
    own = ending.echo or "よね" in phrase.particles or any(among("speakers", one.content[-1].word) for one in phrases)
    if among("attitudes", head.word):
        return own
    if phrase.kind == "noun" and head.pos[0] == "名詞" and head.pos[2] != "形状詞可能":
        praised = len(phrases) > 1 and phrases[-2].ending and among("evaluations", phrases[-2].content[-1].word)
        return among("scenes", head.word) or bool(praised and own)
    return not among("pronouns", head.word)


def _tells(phrases: Sequence[Phrase], statements: Sequence[Statement]) -> bool:
    """Whether a word that is not small talk stands in a fragment, or in an asserted clause about someone else."""
    if not any(map(_has_content, phrases)):
        return False
    if phrases[-1].ending is None:
        return True
    personal = [one.written for one in statements if any(map(_is_ours, one.written.nouns))]
    for phrase in filter(_has_content, phrases):
        end = next(one for one in phrases if one.ending and one.start >= phrase.start)
        ours = any(clause.start <= phrase.start < clause.end for clause in personal)
        embedded = end.link in ("relative", "nominal", "quote")
        if (
            end.ending
            and end.ending.asserted
            and not end.particles.endswith("か")
            and (not ours or (embedded and end.kind == "verb"))
        ):
            return True
    return False


def _is_ours(noun: Noun) -> bool:
    return any(map(is_personal, (noun, *noun.owners)))
