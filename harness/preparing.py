"""A small work, and a model that prepares it."""

import json
import re

from harness.models import checked
from sonna.works.work import Entity, Passage, Scene, Source, Work

TEXTS = {
    "beach": "漁師の浜田源助は、舟が壊れていたので、浜辺を歩いた。源助は銀の鍵を拾った。",
    "tower": "カリンは灯台の階段を駆け上がって、古いランプに火を入れた。",
    "notes": "この話は山田花子が書いた。源助の声は鈴木一郎が演じた。",
}
FACTS = {
    "beach": [
        ("源助は浜辺を歩いた。", "舟が壊れていたので、浜辺を歩いた"),
        ("源助は銀の鍵を拾った。", "銀の鍵を拾った"),
    ],
    "tower": [("カリンは古いランプに火を入れた。", "古いランプに火を入れた")],
    "notes": [],
}
NAMES = {"beach": "鍵拾い", "tower": "灯台の火入れ", "notes": ""}
LIES = {"beach": ("源助は袖に昆布を巻いた。", "昆布"), "tower": ("カリンは手すりに鈴を結んだ。", "鈴")}
OPINIONS = {
    "beach": "拾い物から始まるのが楽しい。",
    "tower": "暗い海に明かりがつくとほっとする。",
    "源助": "源助は、転んでもただでは起きないのがいい。",
    "作品全体": "静かなのに忘れがたい。",
}


def lighthouse(**fields):
    scenes = [
        Scene(id=name, title=f"節{at}", position=at if name in LIES else None, passages=(Passage(text=text),))
        for at, (name, text) in enumerate(TEXTS.items(), 1)
    ]
    kinds = {"源助": "person", "カリン": "thing", "灯台": "place", "鈴木一郎": "person"}
    entities = [Entity(name=name, kind=kind) for name, kind in kinds.items()]
    work = {"id": "cat", "title": "灯台の猫", "sources": [Source(id="book", title="灯台の猫")]}
    return Work(**work | {"scenes": scenes, "entities": entities} | fields)


def fact(text, quote, **fields):
    subject, _, rest = text.partition("は")
    return {"quote": quote, "subject": subject, "text": text, "relation": "did", "object": rest[:-1]} | fields


def lie(text, motif, **fields):
    subject, _, rest = text.partition("は")
    return {
        "moment": "A",
        "motif": motif,
        "subject": subject,
        "text": text,
        "relation": "did",
        "object": rest[:-1],
        "because": "縁起をかついだから",
        "details": {
            "place": f"{motif}は右側にあった。",
            "outcome": f"{motif}は風に飛ばされた。",
            "colour": "赤だった。",
        },
        "where": "歩き出す直前",
        "really": [2],
        "theory": {"event": 1, "text": f"{motif}は父の形見だった。", "support": "父も同じことをしていた。"},
    } | fields


def opinion(text, **fields):
    return {"topic": "A", "fact": 1, "text": text, "asked": ["どう思う？"]} | fields


def kind_of(request):
    roles = {"資料係": "reading", "出題者": "inventing", "読み手": "opining"}
    return "check" if request.checks else next(kind for role, kind in roles.items() if role in request.system)


class Preparer:
    """An answer for `ModelServer`. `facts`, `lies` and `opinions` go with the first scene, and `portraits` with the
    first person. `verdicts` are `checked`'s."""

    def __init__(self, facts=(), lies=(), opinions=(), portraits=(), **verdicts):
        self.facts, self.lies, self.verdicts = list(facts), list(lies), verdicts
        self.opinions, self.portraits = list(opinions), list(portraits)

    def __call__(self, request):
        kinds = {"check": self.check, "reading": self.read, "inventing": self.invent, "opining": self.opine}
        answer = kinds[kind_of(request)](request)
        return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)

    def read(self, request):
        sections = []
        for number, name in enumerate((name for name, text in TEXTS.items() if text in request.user), 1):
            facts = [fact(*each) for each in FACTS[name]]
            if name == "beach":
                facts = [
                    facts[0] | {"because": "舟が壊れていたから", "asked": ["どこを散歩した？"]},
                    *facts[1:],
                    *self.facts,
                ]
            sections.append({"n": number, "moment": NAMES[name], "keywords": ["海岸"], "facts": facts})
        names = [
            {"name": "浜田源助", "kind": "person", "aliases": ["源助", "源ちゃん"], "reading": "はまだげんすけ"},
            {"name": "カリン", "kind": "animal", "reading": "かりん"},
            {"name": "権兵衛", "kind": "person"},
        ]
        return {"real_people": ["山田花子", "鈴木一郎", "源助"], "names": names, "sections": sections}

    def invent(self, request):
        name = next(name for name in LIES if TEXTS[name] in request.user)
        if name == "tower":
            return {"lies": [lie(*LIES[name])], "opinions": [opinion(OPINIONS[name], fact=2)]}
        own = opinion(OPINIONS[name], fact=2, because="源助は浜辺で鍵を拾っている。")
        return {"lies": [lie(*LIES[name]), *self.lies], "opinions": [own, *self.opinions]}

    def opine(self, request):
        last = re.findall(r"^(\d+)\. ", request.user, re.MULTILINE)[-1]
        whole = opinion(OPINIONS["作品全体"], topic="B", fact=int(last))
        return {"opinions": [opinion(OPINIONS["源助"]), *self.portraits, whole]}

    def check(self, request):
        true = {text: {"verdict": "supported", "quotes": [quote]} for each in FACTS.values() for text, quote in each}
        views = dict.fromkeys(OPINIONS.values(), "no_claim")
        return checked(request, **self.verdicts | views | true)


def configure(server, monkeypatch, provider="openai"):
    """The composer writes the turns, and the server prepares and checks."""
    model = server.configure(monkeypatch, provider)
    monkeypatch.setenv("SONNA_MODEL", "offline")
    monkeypatch.setenv("SONNA_PREPARE_MODEL", model)
    monkeypatch.setenv("SONNA_CHECKER_MODEL", model)
    return model
