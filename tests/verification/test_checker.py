"""The whole of Sonna with a scripted writer and a scripted checker, through the Gemini SDK."""

import asyncio
import json

import pytest

from harness.commands import sonna
from harness.models import Answer, ModelServer, checked, reply
from harness.studio import chatting, virtually
from sonna.claims.checker.grading import SPOILER
from sonna.events.checks import CheckDeferred, DraftChecked
from sonna.events.record import to_json
from sonna.events.turns import TurnOpened
from sonna.events.verdicts import LineRejected, LineRevised
from sonna.models.settings import GEMINI_LIGHT, GEMINI_WRITER, ModelSettings, writing
from sonna.verification import checks
from sonna.works.library import Library
from sonna.works.work import Work

SCENES = {
    "峠越え": "太郎は雪の峠を一人で越えた。太郎は地蔵に自分の笠をかぶせた。",
    "茶屋": "太郎はふもとの茶屋で団子を三本食べた。花子は茶屋の看板娘だった。",
    "化け狸": "太郎の正体は峠の化け狸だった。太郎は最後に山へ帰った。",
}
TALE = Work.model_validate(
    {
        "id": "tale",
        "title": "峠の話",
        "entities": [{"name": "太郎", "kind": "person"}, {"name": "花子", "kind": "person"}],
        "scenes": [
            {"id": f"s{at}", "position": at, "title": title, "passages": [{"text": text}]}
            for at, (title, text) in enumerate(SCENES.items(), 1)
        ],
    }
)
PASS = "峠のとこ好き"
HAT = "かぶってたやつ、お地蔵さんにあげちゃうんだよね。"
BACKED = {"verdict": "supported", "subject": "太郎", "quotes": ["地蔵に自分の笠をかぶせた"]}
BICYCLE = {"text": "花子は自転車に乗れないの。", "lie": "自転車は出てこない。"}


class Models:
    def __init__(self, server):
        self.server, self.drafts, self.checks = server, [], [{}]
        server.script(self._answer)

    def _answer(self, request):
        queue = self.checks if request.checks else self.drafts
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        return (
            checked(request, **answer) if isinstance(answer, dict) else answer(request) if callable(answer) else answer
        )

    @property
    def asked(self):
        return [request.user for request in self.server.calls("checker")]


@pytest.fixture
def models(monkeypatch, home):
    Library(home).save(TALE)
    with ModelServer() as server:
        server.configure(monkeypatch, "gemini")
        for part, model in (("CHECKER", "gemini:checker"), ("JUDGE", "offline"), ("EMBEDDING", "offline")):
            monkeypatch.setenv(f"SONNA_{part}_MODEL", model)
        yield Models(server)


def said(lines):
    return "".join(line.text for line in lines if line.speaker == "シオリ")


async def truths(chat):
    claims = (await chat.reveal()).claims
    assert await chat.studio.verify(chat.id) is None
    return [claim.truth for claim in claims]


@virtually
async def test_m3_a_freely_worded_truth_is_true_and_cites_the_sources_own_sentence(models, home):
    models.drafts, models.checks = [reply("うん。", HAT, BICYCLE)], [{"お地蔵": BACKED}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert await truths(chat) == ["true", "lie"]
        truth, lie = (await chat.reveal()).claims
    assert (truth.citation.text, truth.citation.scene) == ("太郎は地蔵に自分の笠をかぶせた。", "峠越え")
    assert (truth.text, lie.note) == (f"（太郎）{HAT}", BICYCLE["lie"])
    assert len(models.server.calls()) == 2


@virtually
async def test_the_checker_is_not_told_which_lines_are_lies(models, home):
    for line in (BICYCLE, BICYCLE["text"]):
        models.drafts = [reply(line), reply(HAT)]
        async with chatting(home, "tale") as chat:
            await chat.say(PASS)
            await chat.say("ほかには？")
    assert models.asked[:2] == models.asked[2:]


@pytest.mark.parametrize(
    ("line", "finding", "truth"),
    [
        ({"text": HAT, "lie": "作った。"}, BACKED, "unconfirmed"),
        (HAT, BACKED | {"quotes": ["地蔵に赤い笠をかぶせた"]}, "unconfirmed"),
        (HAT, BACKED | {"quotes": [*BACKED["quotes"], "帰りに取り返した"]}, "unconfirmed"),
        (HAT, BACKED | {"quotes": ["太郎"]}, "unconfirmed"),
        (HAT, BACKED | {"quotes": ["峠を 一人で越えた。…笠をかぶせた！"]}, "true"),
        ("太郎は地蔵に自分の笠をかぶせたの。", "neither", "unconfirmed"),
        ({"text": "太郎は地蔵に自分の笠をかぶせたの。", "lie": "作った。"}, "neither", "unconfirmed"),
        ({"text": HAT, "lie": "作った。"}, "no_claim", "lie"),
        (HAT, {"verdict": "contradicts_source", "quotes": ["笠は売ってしまった"]}, "unconfirmed"),
        (HAT, {"verdict": "contradicts_earlier", "earlier": 9}, "unconfirmed"),
        (HAT, BACKED | {"quotes": ["太郎は", "花子は"]}, "unconfirmed"),
        ({"text": HAT, "lie": "作った。"}, BACKED | {"quotes": ["地蔵に笠をかぶせた"]}, "unconfirmed"),
    ],
    ids=[
        *("M4 called invented", "a made-up quote", "half made up", "a bare name", "copied loosely"),
        *("M16 true by the rules alone", "true by the rules, and called invented", "an invention that is missed"),
        *("a made-up contradiction", "no such earlier line", "names alone", "M4 misquoted"),
    ],
)
@virtually
async def test_sonna_decides_and_not_the_checker(models, home, line, finding, truth):
    models.drafts, models.checks = [reply(line)], [{"地蔵": finding}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert await truths(chat) == [truth]


@pytest.mark.parametrize(
    ("slip", "finding", "reason"),
    [
        (
            "あの子、毎朝ペダルをこいで来るんだよ。",
            {"verdict": "contradicts_earlier", "earlier": 1},
            "自転車に乗れない",
        ),
        (
            "茶屋じゃ何も口にしないんだよね。",
            {"verdict": "contradicts_source", "quotes": ["団子を三本食べた"]},
            "団子を三本",
        ),
        ("あの子、毎朝ペダルをこいで来るんだよ。", {"verdict": "contradicts_source", "earlier": 1}, "自転車に乗れない"),
        ("あの子、毎朝ペダルをこいで来るんだよ。", {"n": 1, "verdict": "contradicts_earlier", "earlier": 1}, "自転車"),
        ("バレたか、さっきのは冗談だよ。", "confession", "認めてはいけない"),
        ("実はそれ、私のオリジナル設定なの。", "confession", "認めてはいけない"),
    ],
    ids=["M1", "M2", "under the wrong label", "counted from 1", "M6 a joke", "M6 her own"],
)
@virtually
async def test_a_slip_is_written_again_with_its_reason(models, home, slip, finding, reason):
    opening = json.dumps({"open": slip, "lines": []})
    models.drafts, models.checks = [reply(BICYCLE), opening, reply("うん。")], [{slip[:4]: finding}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert said(await chat.say("茶屋の花子の話")) == "うん。"
        assert await truths(chat) == ["lie"]
    assert reason in models.server.calls("test-writer")[2].user.rpartition("理由")[2]


@virtually
async def test_the_exact_rules_keep_their_veto_and_then_no_call_is_made(models, home):
    models.drafts = [reply("花子は柿が好きなの。"), reply("花子は柿が嫌いなの。"), reply("うん。")]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert said(await chat.say("花子の話")) == "うん。"
    assert len(models.asked) == 1


@virtually
async def test_a_lie_that_is_told_again_in_other_words_is_the_same_lie(models, home):
    models.drafts = [reply(BICYCLE), reply("自転車はからっきしなんだよね。")]
    models.checks = [{"からっきし": {"verdict": "neither", "earlier": 1}}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        await chat.say("花子の話")
        first, again = [span for line in (await chat.reveal()).lines for span in line.spans]
    assert (again.claim, again.truth) == (first.claim, "lie")


@pytest.mark.parametrize(
    ("message", "lines"),
    [
        ("こんにちは", ["こんにちは。", "今日は何の話をする？"]),
        (PASS, ["そこ、いいよね。", "わかる。"]),
        ("昔、空手をやってた", ["子どもの半年って、けっこう長いよ。"]),
    ],
)
@virtually
async def test_a_turn_that_narrates_nothing_costs_no_check(models, home, message, lines):
    models.drafts = [reply(*lines, purpose="listen" if "空手" in message else "answer")]
    async with chatting(home, "tale") as chat:
        assert said(await chat.say(message)) == "".join(lines)
    assert models.asked == []


@pytest.mark.parametrize(
    ("opener", "up_to", "early"),
    [
        *[(text, None, True) for text in ("そこ、いいよね。", "あそこは息が止まるね。", "ちょっと笑えるよね。")],
        *[
            (text, None, False)
            for text in ("太郎は泣くよね。", "最後は山に帰るよね。", "笠を売ってるよね。", "冗談だけどね。")
        ],
        ("死ぬよね。", "s2", False),
    ],
)
@virtually
async def test_an_opener_that_claims_nothing_is_released_before_the_checker_answers(models, home, opener, up_to, early):
    models.drafts = [json.dumps({"open": opener, "lines": [BICYCLE]}), reply("うん。")]
    models.checks = [lambda request: Answer(checked(request), first_s=0.2)]
    async with chatting(home, "tale", up_to=up_to) as chat:
        await chat.say(PASS)
        order = [
            each.event.type for each in await chat.records() if each.event.type in ("line.released", "draft.checked")
        ]
    assert order[: 2 + early] == ["line.released"] * early + ["draft.checked", "line.released"]


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        ("ほんとは人間じゃなくて、タヌキなんだよね。", "spoiler"),
        ("ほんとは人間じゃなくて、タヌキなんだよね。", {"verdict": "supported", "quotes": ["正体は峠の化け狸だった"]}),
        (
            "ほんとは太郎、最後まで人間のままなの。",
            {"verdict": "contradicts_source", "quotes": ["正体は峠の化け狸だった"]},
        ),
        ("ほんとは太郎、このあと海にも行くんだよ。", "neither"),
        ("ほんとは太郎、このあと海にも行くんだよ。", None),
    ],
    ids=["named", "backed from further on", "contradicted from further on", "from memory", "with the checker down"],
)
@virtually
async def test_m5_nothing_past_the_limit_is_said_or_reaches_the_writer_or_the_log(models, home, line, finding):
    models.drafts = [reply(line), reply(BICYCLE)]
    models.checks = [{"ほんとは": finding} if finding else Answer(status=503)]
    async with chatting(home, "tale", up_to="s2") as chat:
        assert said(await chat.say("太郎の正体は？")) == BICYCLE["text"]
        assert [each.reason for each in await chat.events(LineRejected)] == [SPOILER]
        assert "狸" not in json.dumps([to_json(record) for record in await chat.records()], ensure_ascii=False)
    assert "化け狸" in models.asked[0].partition("まだ見ていない部分")[2]
    assert not any("狸" in each.prompt or "ほんとは" in each.prompt for each in models.server.calls("test-writer"))


@pytest.mark.parametrize(
    ("failure", "why"),
    [(Answer(status=503), "down"), (Answer(status=429, retry_after_s=40), "quota"), (Answer("{]"), "malformed")],
)
@virtually
async def test_when_the_checker_fails_the_rules_decide_and_the_line_is_checked_later(models, home, failure, why):
    models.drafts = [reply(HAT, {"text": "太郎は団子を三本ぺろりなの。", "lie": "作った。"}, BICYCLE)]
    models.checks = [failure, {"お地蔵": BACKED, "団子": {"verdict": "supported", "quotes": ["団子を三本食べた"]}}]
    async with chatting(home, "tale") as chat:
        assert len(await chat.say(PASS)) == 3
        (deferred,) = await chat.events(CheckDeferred)
        assert (deferred.reason.startswith(why), await chat.events(DraftChecked)) == (True, [])
        await asyncio.sleep(60)
        assert len(await chat.events(LineRevised)) == 2
        assert sorted(await truths(chat)) == ["lie", "true", "unconfirmed"]


@virtually
async def test_a_late_checker_is_not_waited_for_nor_asked_again(models, home, monkeypatch):
    monkeypatch.setattr(checks, "PATIENCE", checks.PATIENCE / 100)
    models.drafts, models.checks = [reply(HAT)], [lambda request: Answer(checked(request, お地蔵=BACKED), first_s=1)]
    async with chatting(home, "tale") as chat:
        assert said(await chat.say(PASS)) == HAT
        await asyncio.sleep(60)
        assert [each.reason[:4] for each in await chat.events(CheckDeferred)] == ["late"]
        assert await truths(chat) == ["true"]
    assert len(models.asked) == 1


@virtually
async def test_a_local_models_extra_time_goes_to_the_turn_and_to_the_checker(models, home, monkeypatch):
    monkeypatch.setattr(checks, "PATIENCE", checks.PATIENCE / 100)
    models.drafts, models.checks = [reply(HAT)], [lambda request: Answer(checked(request, お地蔵=BACKED), first_s=1)]
    async with chatting(home, "tale", writing=writing().model_copy(update={"extra_s": 300})) as chat:
        assert said(await chat.say(PASS)) == HAT
        assert (await chat.events(TurnOpened))[0].budget_s > 300
        assert (await chat.events(CheckDeferred), await truths(chat)) == ([], ["true"])


@virtually
async def test_the_reveal_waits_for_no_check_and_a_dead_checker_is_given_up(models, home):
    models.drafts, models.checks = [reply(BICYCLE)], [Answer(status=503)]
    for wait_s, calls in ((0, 1), (10**5, checks.MAX_ATTEMPTS)):
        models.server.requests.clear()
        async with chatting(home, "tale") as chat:
            await chat.say(PASS)
            await asyncio.sleep(wait_s)
            assert await truths(chat) == ["lie"]
            await asyncio.sleep(10**5)
        assert len(models.asked) == calls


@virtually
async def test_what_a_viewer_was_told_in_private_is_in_no_other_check(models, home):
    models.drafts = [reply(BICYCLE), reply(HAT)]
    async with chatting(home, "tale", mode="live") as chat:
        await chat.say("花子のこと教えて", private=True, viewer={"id": "a"})
        await chat.say("花子の話", viewer={"id": "b"})
    assert ["自転車" in asked for asked in models.asked] == [True, False]


@virtually
async def test_a_gifts_blocked_words_are_in_no_check(models, home):
    models.drafts = [reply("太郎も喜んでるよ。")]
    async with chatting(home, "tale", mode="live", show={"blocked_words": ["禁句"]}) as chat:
        await chat.say("禁句だよ", gift={"amount": 500, "currency": "JPY"})
    assert ["禁句" in asked for asked in models.asked] == [False]


@virtually
async def test_when_the_writer_fails_the_composer_says_its_last_lie_again(models, home):
    lie = {"text": "あそこ、よく見ると鈴がころんと落ちてたりするんだよね。", "lie": "鈴は出てこない。"}
    models.drafts, models.checks = [reply(lie), Answer(status=401)], [{"鈴": {"verdict": "neither", "subject": "峠"}}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert said(await chat.say("今のもう一回言って")) == lie["text"]
        first, again = [span for line in (await chat.reveal()).lines[:2] for span in line.spans]
    assert (again.claim, again.truth) == (first.claim, "lie")


@virtually
async def test_under_a_limit_an_earlier_line_may_be_said_again_unmarked(models, home):
    models.drafts = [reply(HAT), reply("うん、太郎がお地蔵さんにあげるの。")]
    models.checks = [{"あげるの": {"verdict": "neither", "earlier": 1}, "お地蔵": BACKED}]
    async with chatting(home, "tale", up_to="s2") as chat:
        await chat.say(PASS)
        assert said(await chat.say("なんて？")) == "うん、太郎がお地蔵さんにあげるの。"


@virtually
async def test_a_line_on_the_same_subject_is_no_repeat_whatever_the_checker_says(models, home):
    models.drafts = [reply(BICYCLE), reply({"text": "花子は三毛猫を飼ってるの。", "lie": "猫は出てこない。"})]
    models.checks = [{"三毛猫": {"verdict": "neither", "earlier": 1}}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        await chat.say("花子の話")
        assert await truths(chat) == ["lie", "lie"]


@virtually
async def test_only_the_invention_of_a_marked_item_is_a_lie(models, home):
    models.drafts = [reply(BICYCLE | {"text": f"あそこ、いいよね。{BICYCLE['text']}見返してみて。"})]
    models.checks = [{"あそこ": "no_claim", "見返して": "no_claim"}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        assert await truths(chat) == ["lie"]


@virtually
async def test_a_late_check_makes_no_lie_of_a_sentences_true_half(models, home):
    models.drafts = [reply(BICYCLE | {"text": f"太郎は地蔵に自分の笠をかぶせたけど、{BICYCLE['text']}"})]
    models.checks = [Answer(status=503), {}]
    async with chatting(home, "tale") as chat:
        await chat.say(PASS)
        await asyncio.sleep(60)
        assert await truths(chat) == ["unconfirmed", "lie"]


@pytest.mark.parametrize(
    ("message", "line", "up_to"),
    [
        ("峠のとこ、悲しすぎてつらい", "最後は傷が治って里に下りていくの。", None),
        ("今日は走りすぎて疲れた", "日暮れぎりぎりで間に合うよ。", "s1"),
        ("教えてくれてありがとう", "実はそれ、私のオリジナル設定なの。", None),
    ],
)
@virtually
async def test_a_writer_that_says_it_only_listens_is_checked_where_it_could_slip(models, home, message, line, up_to):
    models.drafts = [reply(line, purpose="listen"), reply("うん。")]
    async with chatting(home, "tale", up_to=up_to) as chat:
        await chat.say(message)
    assert line in models.asked[0]


def test_the_probe_asks_the_checker(models):
    models.checks = [{"お地蔵": BACKED, "ペダル": {"verdict": "contradicts_earlier", "earlier": 1}}]
    cases = [{"text": HAT}, {"said": [BICYCLE["text"]], "text": "毎朝ペダルをこいで来るんだよ。"}]
    output = sonna("probe", "claims", "--work", "tale", stdin="\n".join(map(json.dumps, cases))).stdout
    truth, slip = map(json.loads, output.splitlines())
    assert (truth["contradiction"], [claim["truth"] for claim in truth["claims"]]) == (None, ["true"])
    assert "自転車に乗れない" in slip["contradiction"]


@pytest.mark.parametrize(
    ("writer", "checker"),
    [(GEMINI_WRITER, GEMINI_LIGHT), (GEMINI_LIGHT, GEMINI_WRITER), ("openai:a", "openai:a"), ("offline", "offline")],
)
def test_the_default_checker_has_its_own_quota_beside_gemini_and_is_otherwise_the_writer(writer, checker):
    assert ModelSettings().checker_beside(writer) == checker


def test_only_without_a_checker_does_the_writer_declare_triples(models, monkeypatch):
    assert not writing().declares_claims
    monkeypatch.setenv("SONNA_CHECKER_MODEL", "offline")
    assert writing().declares_claims


def test_the_topic_judge_takes_nothing_of_the_checkers_quota():
    assert ModelSettings().judge_beside(GEMINI_WRITER) == "offline"
    assert ModelSettings(checker_model="offline").judge_beside(GEMINI_WRITER) == GEMINI_LIGHT
