"""A small work for the verifier, and short ways to ask it."""

from sonna.claims.model import Declared
from sonna.claims.verifier import verifier_for
from sonna.works.work import Entity, Fact, Passage, Scene, Source, Work


def _scene(id_, position, title, entities, text):
    return Scene(id=id_, title=title, position=position, entities=entities, passages=(Passage(text=text),))


def _fact(subject, relation, what, text, scene, **more):
    return Fact(subject=subject, relation=relation, object=what, text=text, scene=scene, **more)


FERRY = Work(
    id="ferry",
    title="渡し守の話",
    sources=(Source(id="book", title="渡し守の話（初版）"),),
    entities=(
        Entity(name="太郎", kind="person", aliases=("タロちゃん",)),
        Entity(name="花子", kind="person"),
        Entity(name="次郎", kind="person"),
        Entity(name="権兵衛", kind="person", aliases=("村長",)),
        Entity(name="犬", kind="animal"),
        Entity(name="傘", kind="thing"),
        Entity(name="川", kind="place"),
        Entity(name="市場", kind="place"),
        Entity(name="納屋", kind="place"),
        Entity(name="小田原", kind="place"),
    ),
    scenes=(
        _scene(
            "river",
            1,
            "川渡り",
            ("太郎", "川"),
            "太郎は草履を脱ぎました。「おれは熊を倒した」と太郎は言いました。太郎は鐘を鳴らそうとしました。",
        ),
        _scene("market", 2, "市場の朝", ("花子", "市場"), "白い帽子をかぶった花子は、店の前で笑いました。"),
        _scene("feast", 3, "祝いの夜", ("次郎", "花子", "納屋"), "次郎は柿をむいて皿に置きました。"),
    ),
    facts=(
        _fact("太郎", "is", "漁師", "太郎は漁師だ。", "river"),
        _fact("太郎", "lives_in", "小田原", "太郎は小田原に住んでいる。", "river"),
        _fact("太郎", "has", "妻", "太郎は妻がいない。", "river", negated=True),
        _fact("太郎", "did", "岸で泣いた", "太郎は岸で泣いた。", "river"),
        _fact("太郎", "did", "川を泳いで渡った", "太郎は川を泳いで渡った。", "river", because="橋が流されていたから"),
        _fact("太郎", "did", "盗人を三人倒した", "太郎は盗人を三人倒した。", "river"),
        _fact("花子", "is", "十六歳", "花子は十六歳だ。", "market"),
        _fact("花子", "related_to", "太郎の妹", "花子は太郎の妹だ。", "market"),
        _fact("花子", "did", "赤い傘を買った", "花子は赤い傘を買った。", "market"),
        _fact("次郎", "did", "花子に手紙を渡した", "次郎は花子に手紙を渡した。", "feast"),
        _fact("次郎", "did", "地蔵の陰に隠れた", "次郎は地蔵の陰に隠れた。", "feast"),
        _fact("次郎", "did", "納屋で眠った", "次郎は納屋で眠った。", "feast"),
    ),
)


def declared(subject, relation, what, quote, **fields):
    return Declared(subject=subject, relation=relation, object=what, quote=quote, **fields)


def read(text, *claims, before=(), **fields):
    return verifier_for(FERRY).read(text, claims, before, **fields)


def triples(text, before=()):
    return [(c.subject, c.relation, c.object, c.negated) for c in read(text, before=before).claims]


def truths(text, *claims, **fields):
    return [claim.truth for claim in read(text, *claims, **fields).claims]


def contradiction(*lines, work=FERRY):
    """Why the last line is rejected once the others have been heard, or None."""
    verifier, (*said, text) = verifier_for(work), lines
    ledger = [claim for at, line in enumerate(said) for claim in verifier.read(line, before=said[:at]).claims]
    return verifier.check(text, ledger=ledger, before=said)
