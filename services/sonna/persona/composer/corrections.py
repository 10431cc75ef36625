"""The viewer says what they meant. A question of theirs before is answered again, as if they had put it so."""

import re

from sonna.persona.brief import Written
from sonna.persona.composer import answers, memories, remarks, stock, truths, uptakes
from sonna.persona.composer.asides import aside
from sonna.persona.composer.message import Message, sentences
from sonna.persona.composer.nouns import is_sayable, nouns
from sonna.persona.composer.setting import last_answer

_ASSERTED = re.compile("だ|で[すし]|や[っねな]|か[。、!]?$|のほう|の方|の話|のこと|ね|$")
_COUNT = re.compile("[0-9一二三四五六七八九十]+[万億]?(?:[度回人匹個本日年歳話巻分里]|(?=[だやじで]))")


def take(message: Message) -> list[Written]:
    drafter, work, last = message.drafter, message.work, last_answer(message.drafter)
    earlier = "".join(each.text for past in drafter.brief.viewer_history[-1:] for each in past.messages[-1:])
    wrong = [
        each for each in stock.sign("denial").findall(drafter.text) if not stock.sign("correcting").fullmatch(each)
    ]
    words = stock.sign("correcting").sub("、", stock.sign("denial").sub("、", drafter.text))
    affirmed, asked = Message(drafter, work, words), Message(drafter, work, earlier)
    if memories.is_wrong(affirmed):
        return memories.check(affirmed)
    parts = [(part, name) for part in work.parts for name in (part.title, *part.aliases) if name in words]
    meant = parts[0][1] if parts else _meant(message, earlier, wrong)
    is_the_works = parts or work.names.resolve(meant) or any(meant in each.text for each in sentences(work).all)
    thing = meant if is_the_works else ""
    if not thing and not any(map(drafter.says, ("own_slip", "about_whom", "objects"))):
        return uptakes.say(drafter, message.masked)
    if message.kind == "slip" and not asked.wanted:
        return drafter.say("slip.taken", thing=thing) + drafter.may_say("slip")
    opening = drafter.say("moved", thing=thing)
    for _, name in parts:
        words = words.replace(name, "")
    if not wrong and work.names.resolve(meant):
        wrong = [
            earlier[e.start : e.end] for e in work.names.find(earlier) if earlier[e.start : e.end] not in drafter.text
        ]
    for denied in wrong[:1]:
        earlier = earlier.replace(denied, "" if parts else meant)
    stands_alone = affirmed.entities and affirmed.matter and not (parts or asked.wanted)
    again = Message(drafter, work, words if stands_alone else f"{words}、{earlier}")
    again.found = [
        each
        for each in again.found
        if not (last and any(each.sentence.text[:-4] in line for line in last.lines))
        and (not parts or (each.sentence.scene and parts[0][0] in work.parts_of(each.sentence.scene)))
    ]
    if asked.wanted:
        return opening + answers.answer(again)[:2]
    if parts and again.found:
        lines = drafter.first(truths.of_candidate(work, each) for each in again.found[:3])
        return opening + lines + aside(drafter, work, again.found[0].sentence.scene, again.question.query.names)
    return opening + remarks.add_to(again)


def _meant(message: Message, earlier: str, wrong: list[str]) -> str:
    """The word that is new since their last message and is asserted: 姉 in 「失礼、花子は姉でした」."""
    text = message.drafter.text
    found = {text[each.start : each.end] for each in message.work.names.find(text)} | set(_COUNT.findall(text))
    found |= {
        noun for noun, _ in nouns(text) if not any(stock.sign(s).search(noun) for s in ("correcting", "own_slip"))
    }
    new = [each for each in found if is_sayable(each) and not any(each in denied for denied in wrong)]

    def rank(word: str) -> tuple[bool, bool, int, int]:
        return word in earlier, not _ASSERTED.match(text, text.index(word) + len(word)), text.index(word), -len(word)

    word = min(new, key=rank, default="")
    return next((f"{owner}の{word}" for owner in new if f"{owner}の{word}" in text), word)
