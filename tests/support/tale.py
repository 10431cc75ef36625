"""A small work, for tests of searching."""

from sonna.events.sessions import PinnedWork
from sonna.events.turns import TurnOpened
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.works.work import Entity, Fact, Passage, Scene, Work

SCENES = {
    "village": ("村の朝", "太郎は山の村に住んでいた。毎朝、祖母のために井戸で水を汲んだ。"),
    "market": ("市場", "太郎は市場へ行き、花子から赤い傘を買った。花子は傘屋の娘だった。"),
    "pass": ("峠", "峠で盗人が太郎を襲った。太郎は短刀を奪い、盗人を追い払った。"),
    "prison": ("牢獄", "役人は太郎を牢獄に入れた。太郎は壁の穴から月を眺めた。"),
    "storm": ("嵐の海", "暴風で船が沈没した。権兵衛は波に呑まれて死んだ。"),
    "home": ("帰郷", "太郎は村へ帰り、花子と婚礼を挙げた。"),
}


def fact(subject, relation, what, text, scene):
    return Fact(subject=subject, relation=relation, object=what, text=text, scene=scene)


def tale(**fields):
    scenes = [
        Scene(id=name, title=title, position=position, passages=(Passage(text=text),))
        for position, (name, (title, text)) in enumerate(SCENES.items(), 1)
    ]
    entities = [
        Entity(name="太郎", kind="person", aliases=("タロちゃん",)),
        Entity(name="花子", kind="person"),
        Entity(name="権兵衛", kind="person"),
    ]
    facts = [
        fact("太郎", "lives_in", "山の村", "太郎は山の村に住んでいる。", "village"),
        fact("太郎", "did", "赤い傘を買った", "太郎は赤い傘を買った。", "market"),
        fact("花子", "is", "傘屋の娘", "花子は傘屋の娘だ。", "market"),
        fact("太郎", "did", "盗人を追い払った", "太郎は盗人を追い払った。", "pass"),
        fact("権兵衛", "did", "死んだ", "権兵衛は海で死んだ。", "storm"),
    ]
    return Work(**{"id": "tale", "title": "傘の旅", "scenes": scenes, "entities": entities, "facts": facts} | fields)


def pin(ports, work, up_to=None):
    return PinnedWork(id=work.id, title=work.title, digest=ports.library.pin(work), up_to=up_to)


def opened(turn, cause="message", **fields):
    return TurnOpened(turn=turn, speaker="shiori", cause=cause, budget_s=15, deadline=VIRTUAL_START, **fields)
