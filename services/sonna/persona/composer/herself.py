"""Messages about the character herself. She answers from her name and her profile, and adds nothing to a profile."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import yaml
from pydantic import TypeAdapter

from sonna.cast.character import Character
from sonna.cast.profile import statements
from sonna.japanese.classifier import Classifier, Features
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Written
from sonna.persona.composer import acts
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.endings import plain
from sonna.persona.composer.setting import is_being, named
from sonna.search.words import words
from sonna.search.wordvectors import Floats, unit, word_vectors
from sonna.works.work import Strict

HER, NONE = "あなた", "none"
_SURE, _SURE_OF_TOPIC = 0.4, 0.25
_ALIKE, _OF_THE_NEAREST = 0.2, 0.85
_KINDS = ("食べ物", "飲み物", "動物", "色", "音楽", "スポーツ", "季節", "ゲーム", "本", "花", "場所")
_MOST_STATEMENTS = 2
_TITLE = "(?:さん|ちゃん|くん|君|様|さま|たん|先生)?"
_YOU = re.compile("あなた|貴方|あんた|きみ|キミ|(?<![一-龥ァ-ヶ])君|お前|おまえ|おぬし|そっち|そちら")
_ADDRESSES = re.compile(f"{HER}|自己|自身|自分の|お名前|お仕事|お住|お誕生|おいくつ|ご(出身|趣味|職業|家族)")
_THE_VIEWER = re.compile("(?<![一-龥お])(私|わたし|あたし|僕|ぼく|俺|おれ|うち)[のはっ、]")
_SOMEONE_ELSE = re.compile(
    "彼|[あそ]の(人|ひと|子|キャラ)|[あそ]いつ|(だった|でした|いた|てた)(の|っけ|んですか)?\\?*$"
)
_CALL = re.compile(f"(ねえ|ねー|おーい|あの|[、 ])*({HER}[\\Wーっ]*)+")
_DOES_SHE_LIKE = re.compile("(好き|すき|嫌い|苦手|平気)(なの|ですか)?\\?$")
_SUBJECT = ("の", "は", "って", "が")
_REQUEST = re.compile(
    "(て|てよ|てみて|ください|お願い(します)?|どうぞ|たい(な|です)?|[はの]|何|なに|なん|いつ|どこ|か)[。!]*$"
)
_GENERAL = frozenset({"好き", "嫌い", "苦手", "得意", "好物", "大好き", "趣味", "特技", "一番", "普段", "名前"})
_ONLY_HERS = ("likes", "dislikes", "hobby", "skill", "dream")
"""Asked with no subject, these are about her even in talk about the work. 何歳？ is then about someone in it."""


class Topic(Strict):
    asked: str
    told: re.Pattern[str] | None = None


@cache
def _topics() -> dict[str, Topic]:
    text = (Path(__file__).parent / "data" / "herself.yaml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, Topic]).validate_python(yaml.safe_load(text))


def _content(text: str) -> list[str]:
    return [word.normal for word in morphemes(text, "A") if word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")]


def _cues(text: str) -> list[str]:
    """Its words, and the topics whose statements have them. A topic counts several times, to weigh against letters."""
    topics = [name for name, topic in _topics().items() if topic.told and topic.told.search(text)]
    return [*(word.normal for word in morphemes(text)), *(f"{name}{n}" for name in topics for n in range(3))]


def _meaning(text: str) -> Floats:
    return unit(word_vectors().of(_content(text)).sum(axis=0))


FEATURES = Features(_cues, _meaning)


def examples() -> list[tuple[str, str]]:
    labelled = [(_YOU.sub(HER, text), name) for name, topic in _topics().items() for text in topic.asked.split()]
    return labelled + [(text.rstrip("?"), name) for text, name in labelled if text.endswith("?")]


@cache
def classifier() -> Classifier:
    return Classifier(acts.WEIGHTS / "herself.npz", FEATURES)


@cache
def _vocabulary() -> set[str]:
    return {word.normal for name, topic in _topics().items() if name != NONE for word in morphemes(topic.asked)}


@lru_cache(maxsize=64)
def _her_name(name: str, reading: str | None) -> re.Pattern[str]:
    """Whole or in part, in either kana, with any title."""
    spelt = unicodedata.normalize("NFKC", f"{name} {reading or ''}")
    parts = {name, *(part for part in re.split("[ ・=]", spelt) if len(part) > 1), "".join(name.split())}
    for lowest, highest, shift in (("ぁ", "ゖ", 0x60), ("ァ", "ヶ", -0x60)):
        parts |= {"".join(chr(ord(c) + shift) if lowest <= c <= highest else c for c in p) for p in parts if len(p) > 2}
    names = "|".join(map(re.escape, sorted(parts, key=lambda part: (-len(part), part))))
    return re.compile(f"(?<![ァ-ヶa-z])(?:{names})(?![ァ-ヶa-z]){_TITLE}", re.IGNORECASE)


def _known(character: Character) -> list[str]:
    return list(filter(None, map(plain, statements(character.profile, character))))


def answer(drafter: Drafter) -> list[Written]:
    """Nothing if the message is not about her, or if she has no profile and a common phrase will do."""
    speaker = drafter.brief.speaker
    if _is_of_others(drafter):
        return []
    text, by_name = _her_name(speaker.name, speaker.reading).subn(HER, drafter.text)
    if by_name and _CALL.fullmatch(text):
        return drafter.say("self.called", "happy")
    text = _YOU.sub(HER, text)
    if _THE_VIEWER.search(text) and not re.search(f"{HER}[のはっ]", text):
        return []
    addressed, known = _ADDRESSES.search(text) is not None, _known(speaker)
    asked = {word.key for word in words(text.replace(HER, "、"))} - _GENERAL
    naming = [each for each in known if asked & {word.key for word in words(each)}]
    expected = (addressed or _was_about_her(drafter)) and drafter.says("question") and not _of_a_story(drafter)
    topic = _topic_of(text) or (_topic_named(text) if expected else None)
    if topic is None and naming and _DOES_SHE_LIKE.search(text) and not named(drafter, text):
        topic = "likes"
    if topic in ("introduce", "name") and not _things_of_hers(text) <= _vocabulary():
        topic = None
    if not addressed and _may_be_of_the_work(drafter, text, topic):
        return []
    if topic is None:
        return _tell(drafter, naming) if expected else []
    if topic == "name":
        return drafter.say("self.name")
    if topic == "introduce":
        return drafter.say("self.introduce", "happy") + (
            _tell(drafter, _to_introduce(drafter, known)) or drafter.say("self.role")
        )
    has_common_tastes = topic in ("likes", "hobby") and not (speaker.profile or speaker.description)
    return [] if has_common_tastes else _on_a_topic(drafter, topic, text, known, naming)


def _is_of_others(drafter: Drafter) -> bool:
    """It names someone of the work, or asks whether she is a program, which no profile may deny."""
    return drafter.says("machine") or any(
        is_being(e) and not _is_a_common_noun(e.name) for e in named(drafter, drafter.text)
    )


def _to_introduce(drafter: Drafter, known: list[str]) -> list[str]:
    """What she has not said yet comes first, and of that what she is."""
    heard = "".join(line for past in drafter.brief.history for line in past.lines)
    return sorted(known, key=lambda each: (each[:-1] in heard, not _tells_of("job", each)))


def _tells_of(topic: str, statement: str) -> bool:
    told = _topics()[topic].told
    return told is not None and told.search(statement.removesuffix("だ")) is not None


def _topic_named(text: str) -> str | None:
    """The topic that is its subject: 見た目は, ペットって."""
    subject = re.match(f"(?:{HER}[のはっ、て]*)?(.{{2,5}}?)(?:は|って|とか)", text)
    told = ((name, topic.told) for name, topic in _topics().items() if name != "likes")
    return next((name for name, pattern in told if subject and pattern and pattern.fullmatch(subject[1])), None)


def _topic_of(text: str) -> str | None:
    """Of the whole message, or else of its last sentence, after a greeting or a remark."""
    last = re.split("[。!、 ](?=.{3})", text)[-1]
    for part in dict.fromkeys((text, last)):
        chances = classifier().chances(part)
        about_her = 1 - chances.pop(NONE)
        topic = max(chances, key=chances.__getitem__)
        if about_her >= _SURE and chances[topic] >= _SURE_OF_TOPIC:
            return topic
    return None


def _things_of_hers(text: str) -> set[str]:
    """あなたの考察を聞かせて reads much like a request for an introduction, but for its noun."""
    return {morphemes(rest)[0].normal for rest in re.findall(f"{HER}の(.+)", text)}


def _on_a_topic(drafter: Drafter, topic: str, text: str, known: list[str], naming: list[str]) -> list[Written]:
    on_topic = [each for each in known if _tells_of(topic, each)]
    if topic not in ("likes", "dislikes"):
        return _tell(drafter, [each for each in naming if each in on_topic] or on_topic or naming) or drafter.say(
            "self.untold"
        )
    # 好きな食べ物 is not answered with a colour, and 猫は好き is answered by 猫が苦手.
    kinds = [word for word in _content(text) if word not in _GENERAL and words(word)]
    fitting = naming or [each for each in on_topic if not kinds or _is_of(kinds, each)]
    return _tell(drafter, fitting) or drafter.say("self.undecided" if on_topic else "self.untold") + _tell(
        drafter, on_topic[:1]
    )


def _is_of(kinds: list[str], statement: str) -> bool:
    """Whether it names something of one of the kinds. 猫 is near 食べ物, but much nearer to 動物."""
    things = [word for word in _content(statement) if word not in _GENERAL and words(word)]
    if not things:
        return False
    likeness = unit(word_vectors().of([*kinds, *_KINDS])) @ unit(word_vectors().of(things)).T
    to_asked = likeness[: len(kinds)].max(axis=0)
    return bool(((to_asked >= _ALIKE) & (to_asked >= _OF_THE_NEAREST * likeness.max(axis=0))).any())


def _tell(drafter: Drafter, known: list[str]) -> list[Written]:
    """One that the verifier would take for a claim about the work is said with her as its subject, or not at all."""
    lines: list[Written] = []
    me = drafter.brief.speaker.first_person
    for statement in known:
        subject = f"{me}の" if re.match("[^、]{1,8}は(?!、)", statement) else f"{me}は、"
        wordings = (drafter.ended(statement, lead) for lead in ("", subject))
        if text := next((each for each in wordings if drafter.claims_nothing([each])), None):
            lines.append(Written(text, emotion="relaxed", pattern="self.profile"))
        if len(lines) == _MOST_STATEMENTS:
            break
    return lines


def _is_a_common_noun(name: str) -> bool:
    """妹 and 猫 may be of the work, or her own."""
    return [word.pos[1] for word in morphemes(name) if not word.unknown] == ["普通名詞"] and len(name) <= 2


def _may_be_of_the_work(drafter: Drafter, text: str, topic: str | None) -> bool:
    """Or of anyone else: it asks nothing, has a subject of its own, or follows a claim."""
    tokens = morphemes(text)
    marked = (word for word, after in pairwise(tokens) if after.surface in _SUBJECT)
    subjects = {word.normal for word in marked if word.pos[0] == "名詞" or word.pos[1] == "名詞的"}
    has_an_owner = topic not in (None, "likes", "dislikes") or re.search("(は|って)、?(何|なに)が", text)
    if has_an_owner and not subjects <= _vocabulary():
        return True
    if not (drafter.says("question") or _REQUEST.search(text)):
        return True
    if _SOMEONE_ELSE.search(text) or (named(drafter, text) and topic not in ("likes", "dislikes", "family")):
        return True
    return topic not in _ONLY_HERS and any(past.claims for past in drafter.brief.history[-1:])


def _of_a_story(drafter: Drafter) -> bool:
    return drafter.says("names_scene") or (drafter.work is not None and drafter.work.title in drafter.text)


def _was_about_her(drafter: Drafter) -> bool:
    return any(re.search(r"(^|\.)self\.", pattern) for past in drafter.brief.history[-1:] for pattern in past.patterns)
