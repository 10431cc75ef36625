"""The viewer says what they meant. Their message before is answered again, as if they had put it so."""

from sonna.persona.brief import Written
from sonna.persona.composer import answers, remarks, stock, truths
from sonna.persona.composer.agreement import verdict
from sonna.persona.composer.asides import aside
from sonna.persona.composer.message import Message
from sonna.persona.composer.nouns import nouns
from sonna.persona.composer.setting import last_answer


def take(message: Message) -> list[Written]:
    pen, work, last = message.pen, message.work, last_answer(message.pen)
    earlier = "".join(each.text for past in pen.brief.viewer_history[-1:] for each in past.messages[-1:])
    words = stock.sign("correcting").sub("、", stock.sign("denial").sub("、", pen.text))
    affirmed = Message(pen, work, words)
    if affirmed.found and affirmed.question.predicate and verdict(affirmed.question, affirmed.found[0]) is False:
        return answers.answer(affirmed)
    parts = [(part, name) for part in work.parts for name in (part.title, *part.aliases) if name in words]
    meant = [name for _, name in parts] or affirmed.question.query.names or [noun for noun, _ in nouns(words)]
    opening = pen.say("moved", thing=meant[0] if meant else "")
    for _, name in parts:
        words = words.replace(name, "")
    stands_alone = len(Message(pen, work, words).question.query.matter) > 1 or (affirmed.matter and affirmed.entities)
    asked = Message(pen, work, earlier)
    wrong = stock.sign("denial").findall(pen.text)
    if not wrong and affirmed.entities and not affirmed.matter:
        wrong = [earlier[each.start : each.end] for each in work.names.find(earlier)[:1]]
    for denied in wrong:
        earlier = earlier.replace(denied, meant[0] if meant and not parts else "")
    again = Message(pen, work, words if stands_alone and not parts and not asked.wanted else f"{words}、{earlier}")
    again.found = [
        each
        for each in again.found
        if not (wrong and last and any(each.sentence.text[:-4] in line for line in last.lines))
        and (not parts or (each.sentence.scene and parts[0][0] in work.parts_of(each.sentence.scene)))
    ]
    if again.wanted:
        return opening + answers.answer(again)[:2]
    if parts and again.found:
        lines = pen.first(truths.of_candidate(work, each) for each in again.found[:3])
        return opening + lines + aside(pen, work, again.found[0].sentence.scene, again.question.query.names)
    return opening + remarks.add_to(again)
