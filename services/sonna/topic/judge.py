"""The second stage: what a light model is asked about a message that the gate left open, and what it may answer."""

import json
from functools import cache
from pathlib import Path

from pydantic import BaseModel, StrictBool, ValidationError

from sonna.models.provider import ModelFailure, Prompt
from sonna.search.cues import fold
from sonna.search.words import words
from sonna.topic.request import Question

_UTTERANCE_CHARS = 200
_MESSAGE_CHARS = 400


class Judgement(BaseModel):
    shift: StrictBool
    query: str


@cache
def _instructions() -> str:
    return Path(__file__).with_name("judge.txt").read_text(encoding="utf-8").strip()


def prompt_for(question: Question) -> Prompt:
    current = question.current
    case = {
        "scene": current and (current.scene.title if current.scene else current.described),
        "history": [[said.speaker or "視聴者", said.text[:_UTTERANCE_CHARS]] for said in question.history],
        "message": question.text[:_MESSAGE_CHARS],
    }
    return Prompt(_instructions(), json.dumps(case, ensure_ascii=False), Judgement.model_json_schema(), max_tokens=400)


def read_judgement(reply: str) -> Judgement:
    try:
        return Judgement.model_validate_json(reply[reply.rfind("{") : reply.rfind("}") + 1])
    except ValidationError:
        raise ModelFailure("malformed", "the judge's reply was not the JSON that was asked for") from None


def keeps_to_the_talk(query: str, question: Question) -> bool:
    """A model may know the whole story, so a query with a word that nobody said could carry a spoiler."""
    talk = fold("\n".join([question.text, *(said.text for said in question.history)]))
    spoken = {word.key for word in words(talk)}
    used = {word.key for word in words(fold(query))}
    return bool(used) and used <= spoken and len(question.text) <= _MESSAGE_CHARS
