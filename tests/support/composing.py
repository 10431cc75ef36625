"""A conversation with the composer alone: the test says which scene was found, and every line is heard."""

from dataclasses import replace
from itertools import count

from sonna.cast.manner import without_ending
from sonna.claims.verifier import verifier_for
from sonna.events.ledger import Entry
from sonna.events.messages import MessagePosted, Viewer
from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.events.turns import Situation, TurnOpened
from sonna.persona.brief import Brief, Exchange
from sonna.persona.composer import compose
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.works.work import Work
from tests.support.given import started


def _fact(subject, relation, object_, text, scene, **more):
    return {"subject": subject, "relation": relation, "object": object_, "text": text, "scene": scene} | more


def _scene(id_, position, label, entities, text):
    fields = {"id": id_, "title": label, "label": label, "position": position, "entities": entities}
    return fields | {"passages": [{"text": text}]}


TALE = Work.model_validate(
    {
        "id": "tale",
        "title": "渡し守の話",
        "entities": [
            {"name": "太郎", "kind": "person"},
            {"name": "花子", "kind": "person"},
            {"name": "次郎", "kind": "person"},
            {"name": "うなぎ", "kind": "animal"},
            {"name": "傘", "kind": "thing"},
            {"name": "提灯", "kind": "thing"},
            {"name": "市場", "kind": "place"},
        ],
        "scenes": [
            _scene("river", 1, "川渡り", ["太郎"], "太郎は川を泳いで渡りました。岸には誰もいませんでした。"),
            _scene(
                "market",
                2,
                "朝の市場",
                ["花子", "太郎", "市場"],
                "花子は市場で赤い傘を買いました。提灯が揺れていました。",
            ),
            _scene("pond", 3, "池の主", ["うなぎ"], "うなぎは池の底へ静かにもぐっていきました。"),
            _scene("home", 4, "帰り道", ["次郎", "花子"], "次郎は花子に手紙を渡しました。"),
        ],
        "facts": [
            _fact("太郎", "is", "漁師", "太郎は漁師だ。", "river"),
            _fact(
                "太郎", "did", "川を泳いで渡った", "太郎は川を泳いで渡った。", "river", because="橋が流されていたから"
            ),
            _fact("太郎", "has", "妻", "太郎は妻がいない。", "river", negated=True),
            _fact("花子", "is", "十六歳", "花子は十六歳だ。", "market"),
            _fact("花子", "did", "市場で赤い傘を買った", "花子は市場で赤い傘を買った。", "market"),
            _fact("次郎", "did", "花子に手紙を渡した", "次郎は花子に手紙を渡した。", "home"),
        ],
    }
)
STONE = {
    "id": "stone",
    "scene": "river",
    "subject": "太郎",
    "relation": "did",
    "object": "岸に白い石をひとつ置いた",
    "text": "太郎は岸に白い石をひとつ置いた。",
    "motif": "石",
    "because": "帰りの目印にしたかったから",
    "details": {
        "place": "石は橋の跡の右のたもとにあった。",
        "looks": "石は卵くらいの大きさだった。",
        "outcome": "石は波をかぶっても動かなかった。",
    },
    "where": "川に飛び込む直前",
    "really": "太郎は何も置かずに川へ入る。",
    "theory": {
        "text": "白い石は、花子への合図だった。",
        "because": "花子は市場で赤い傘を買ったから",
        "scene": "market",
        "support": "石は市場のほうへ向けて置かれていた。",
    },
}
PREPARED = Work.model_validate(TALE.model_dump() | {"lies": [STONE]})

NIGHT = (
    "ある晩、太郎が囲炉裏のそばで破れた網をつくろいながらうとうとしていますと、おもての戸がことことと鳴りましたが、"
    "狸は山でとれた栗を土間に置いて、そのまま暗い森のほうへ帰っていきました。"
    "「おい、待て。待て。」と太郎は叫びました。あくる朝、太郎は銀色の鮒を三匹釣りました。"
)


def with_passage(text):
    river = TALE.scenes[0].model_dump() | {"passages": [{"text": text}]}
    return Work.model_validate(TALE.model_dump() | {"scenes": [river, *TALE.scenes[1:]]})


class Talk:
    def __init__(self, work=TALE, **session):
        self.work = work
        self.session = started(**session)
        self.history, self.ledger, self.scene = [], [], None
        self._numbers = count(1)

    def brief(self, text="", *, scene=None, viewers=None, speaker=0, found=None, other_work=None, gift=None, **opened):
        number, cause = next(self._numbers), opened.pop("cause", "message")
        posted = cause in ("message", "greeting", "gift")
        viewers = (viewers or [Viewer(id="viewer")]) if posted else []
        messages = tuple(MessagePosted(message=f"m{number}", text=text, viewer=each, gift=gift) for each in viewers)
        if scene:
            self.scene = SceneRef(id=scene, title=self.work.scene_by_id[scene].title)
        situation = Situation(**{name: opened.pop(name) for name in Situation.model_fields if name in opened})
        character, turn = self.session.cast[speaker], f"t{number}"
        return Brief(
            session=self.session,
            opened=TurnOpened(
                turn=turn,
                speaker=character.id,
                cause=cause,
                text="" if posted else text,
                budget_s=15,
                deadline=VIRTUAL_START,
                situation=situation,
                **opened,
            ),
            number=number,
            draft=1,
            speaker=character,
            messages=messages,
            query=text,
            shifted=False,
            other_work=other_work,
            found=SceneRetrieved(turn=turn, scene=self.scene, fresh=bool(scene), **found or {}),
            history=tuple(self.history[-24:]),
            viewer_history=tuple(past for past in self.history if any(m.viewer in viewers for m in past.messages))[-3:],
            ledger=tuple(self.ledger),
        )

    def say(self, text="", **fields):
        """The turn's text. Its lines are left in `lines`, and the verifier's reading of them in `claims`."""
        brief = self.brief(text, **fields)
        self.lines, entries = compose(brief, self.work), []
        for index, line in enumerate(self.lines if self.work else ()):
            line_id, before = f"{brief.opened.turn}-1-{index}", [each.text for each in self.lines[:index]]
            claims, objection = verifier_for(self.work).read(
                without_ending(line.text, brief.speaker), line.claims, before, line_id
            )
            assert objection is None, line.text
            entries += [
                Entry(c, line_id, brief.opened.turn, brief.speaker.id, line.scene, None, line.text, heard=True)
                for c in claims
            ]
        self.claims = [entry.claim for entry in entries]
        self.ledger += entries
        texts = tuple(line.text for line in self.lines)
        patterns = tuple(line.pattern for line in self.lines if line.pattern)
        ids = tuple(f"{brief.opened.turn}-1-{index}" for index in range(len(texts)))
        if texts:
            exchange = Exchange(
                brief.opened, brief.messages, brief.speaker, texts, patterns, tuple(entries), True, line_ids=ids
            )
            self.history.append(exchange)
        return "".join(texts)

    @property
    def answer(self):
        """The turn's first claim, after its yes or no. A pause for thought is all that may come before."""
        first = next(at for at, line in enumerate(self.lines) if line.claims)
        assert first <= 1
        return "".join(
            line.text for line in self.lines[: first + 1] if not (line.pattern or "").startswith("recalling")
        )

    def lie(self, scene="river"):
        """Talks of the scene until a lie is told."""
        for _ in range(20):
            self.say("そこのとこが好き", scene=scene)
            if lies := [claim for claim in self.claims if claim.truth == "lie"]:
                return lies[0]
        raise AssertionError("twenty answers without a lie")

    def again(self, brief, **changes):
        return compose(replace(brief, **changes), self.work)
