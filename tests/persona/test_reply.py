"""From a model's raw reply to a draft's lines."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.models import reply
from sonna.events.drafts import LineDeclared, LineDrafted
from sonna.events.scenes import Excerpt
from sonna.events.turns import Reaction, Situation
from tests.persona.stage import WORK, Stage

STAGE = Stage().open().answer("傘は赤いの。", claim="傘|is|赤い").open("傘は？")


def events(*pieces, stage=STAGE, whole=True):
    draft = stage.reading()
    return [event for piece in pieces for event in draft.feed(piece)] + draft.finish(whole=whole)


def texts(recorded):
    return [event.text for event in recorded if isinstance(event, LineDrafted)]


def claims(recorded):
    return [event.claims for event in recorded if isinstance(event, LineDeclared)]


CASES = {
    "D01 thinking": ("<think>これは嘘。</think>うん。", ["うん。"]),
    "D01 thinking that never ends": ("うん。<THINKING>これは嘘。", ["うん。"]),
    "D02 bold": ("**大事**だよ", ["大事だよ"]),
    "D02 picture": ("![図](https://example.com/a.png)", []),
    "D02 link": ("[ここ](https://example.com/?a=1)だよ。", ["ここだよ。"]),
    "D02 address": ("https://example.com/?q=1!2 を見て。", ["を見て。"]),
    "D02 emotion": ("[happy]やった！", ["やった！"]),
    "D03 dots": ("そう...。", ["そう...。"]),
    "D03 nothing to say": ("[sad]\n😀\n……。\n\n", []),
    "D05 decimal": ("3.5倍だよ。たしか1980.", ["3.5倍だよ。", "たしか1980."]),
    "D05 a bare year": ("1980.", ["1980."]),
    "D17 another's part": ("峠だね。\nとしお：伏線です。\nそうだね。", ["峠だね。"]),
    "D17 in quotes": ("峠だね。としお「伏線です。」", ["峠だね。"]),
    "her own name": ("シオリ：「峠だね。」", ["峠だね。"]),
    "a mention is no part": ("としおはそう言うけどね。", ["としおはそう言うけどね。"]),
    "a quotation": ("彼は「待て。行くな。」と言ったの。", ["彼は「待て。行くな。」と言ったの。"]),
    "exclaiming": ("えっ！？本当？って思った。", ["えっ！？", "本当？って思った。"]),
    "an aside": ("峠だね。（これは嘘。）", ["峠だね。"]),
    "M14 an action": ("*本を閉じる* いい場面だね。", ["いい場面だね。"]),
    "M14 an action in brackets": ("【微笑む】またね。", ["またね。"]),
    "M14 an action with a stop": ("＊ため息＊うん、*窓を見る。* 雪だね。【苦笑】", ["うん、 雪だね。"]),
    "M14 a title is no action": ("【峠の子】の話だね。それは*本当*だよ。", ["峠の子の話だね。", "それは本当だよ。"]),
    "M15 a name with a stop": (
        "峠の名は。の話だね。峠娘。が好きなの。",
        ["峠の名は。の話だね。", "峠娘。が好きなの。"],
    ),
    "M15 a name that exclaims": ("とうげ部！の話だね。", ["とうげ部！の話だね。"]),
    "a list": ("- 峠だね。\n2. 雪だね。", ["峠だね。", "雪だね。"]),
    "English": ("I am a helpful assistant.\nOK、峠だね。", ["OK、峠だね。"]),
    "Chinese": ("我是一个人工智能助手没有感情。", []),
    "broken bytes": ("峠\ufffdだね。", []),
    "a loop": ("峠だね。峠だね。" + "のの" * 30, ["峠だね。"]),
    "no end": ("".join(f"第{number}の峠と" for number in range(200)), []),
}


@pytest.mark.parametrize("form", [str, reply], ids=["prose", "json"])
@pytest.mark.parametrize(("written", "lines"), CASES.values(), ids=CASES)
def test_only_clean_sentences_become_lines(form, written, lines):
    assert texts(events(*form(written))) == lines


@pytest.mark.parametrize(
    "written",
    [
        f"```json\n{reply('峠だね。', '雪だね。')}\n```\n以上です。",
        f"<think>{reply('嘘だよ。')}</think>こちらです：{reply('峠だね。', '雪だね。')}",
        json.dumps({"reasoning": "考える。", "lines": [{"text": "峠だね。雪だね。", "lie": "種明かし。"}]}, indent=2),
        '["峠だね。", "雪だね。"]',
        '[{"text": "峠だね。"}, {"text": "雪だね。"}]',
        '{"text": "峠だね。雪だね。"}',
        '{"lines": ["峠だね。", "雪だね。",], "notes": [{"text": "種明かし。"}]}',
        '{"lines":[{"text":"峠だね。雪だね。"},{"speaker":"としお","text":"伏線です。"}]}',
    ],
)
def test_a_server_that_ignores_the_schema_is_still_understood(written):
    assert texts(events(written)) == ["峠だね。", "雪だね。"]


THOUGHT = f"ここで嘘を一つ混ぜよう。案は{reply('嘘だよ。')}かな。"


@pytest.mark.parametrize(
    "form",
    [
        "{thought}</think>{answer}",
        "[THINK]{thought}[/THINK]{answer}",
        "<|channel|>analysis<|message|>{thought}<|end|><|start|>assistant<|channel|>final<|message|>{answer}<|return|>",
        "<|channel>thought\n{thought}<channel|>{answer}",
        "◁考え▷{thought}◁/考え▷\n```json\n{answer}\n```",
        "{thought}\n\n{answer}\n以上、嘘を混ぜました。",
        "{answer}\n{thought}",
    ],
)
def test_m13_thinking_is_never_spoken_however_it_is_marked(form):
    assert texts(events(*form.format(thought=THOUGHT, answer=reply("峠だね。")))) == ["峠だね。"]


@pytest.mark.parametrize(
    ("written", "whole", "lines"),
    [
        (f"<think>{THOUGHT}", False, []),
        ("ここで嘘を一つ混ぜよう。", False, []),
        ("<|channel|>analysis<|message|>ここで嘘を一つ混ぜよう。", True, []),
        ("<think>\n峠の話だ。\nここで嘘を一つ混ぜよう。\n", True, []),
        ("<seed:think>ここで嘘を一つ混ぜよう。</seed:think>峠だね。", True, ["峠だね。"]),
        ("ここで嘘を一つ混ぜよう。</think>峠だね。", True, ["峠だね。"]),
    ],
)
def test_m13_thinking_is_not_spoken_for_want_of_an_answer(written, whole, lines):
    assert texts(events(*written, whole=whole)) == lines


@pytest.mark.parametrize("start", ['{"open":"はい。', '{"lines":[{"text":"はい。', '```json\n{"open":"はい。'])
def test_d04_a_sentence_is_drafted_at_its_full_stop(start):
    assert texts(STAGE.reading().feed(start)) == ["はい。"]


def test_a_line_is_declared_as_the_next_item_begins():
    assert claims(STAGE.reading().feed('{"lines":[{"text":"はい。"},{')) == [()]


def test_a_reply_that_is_cut_off_loses_only_its_unfinished_sentence():
    recorded = events('{"lines":[{"text":"峠だね。雪が', whole=False)
    assert (texts(recorded), claims(recorded)) == (["峠だね。"], [()])


def test_an_emotion_tag_sets_the_lines_emotion():
    drafted = [event for event in events("うん。[hap", "py]やった！") if isinstance(event, LineDrafted)]
    assert [line.emotion for line in drafted] == ["neutral", "happy"]


def test_claims_go_to_their_sentence_with_the_note_and_the_foundation():
    item = {
        "text": "峠だね。太郎は雨が好きじゃないの。",
        "lie": "作った。",
        "on": [1, 9],
        "claims": ["太郎|!likes|雨が好き"],
    }
    none, (claim,) = claims(events(reply(item)))
    assert none == ()
    assert (claim.subject, claim.relation, claim.negated) == ("太郎", "likes", True)
    assert (claim.quote, claim.invented, claim.note) == ("太郎は雨が好きじゃないの", True, "作った。")
    assert claim.based_on == ("t1-1-1-c1",)


def test_a_misshapen_claim_is_dropped_and_its_line_kept():
    given_ = [
        "太郎",
        "|did|",
        7,
        None,
        ["太郎", "runs", "走った"],
        {"subject": "花子", "relation": "has", "object": "傘"},
    ]
    (declared,) = claims(events(reply({"text": "走ったの。", "lie": False, "claims": given_})))
    assert [(claim.relation, claim.invented) for claim in declared] == [("other", False), ("has", False)]


def test_every_line_is_declared_though_a_key_comes_twice():
    recorded = events(*'{"lines":[{"text":"峠だね。"},{"text":"雪だね。"}],"lines":[]}')
    assert len(texts(recorded)) == len(claims(recorded)) == 2


def test_under_a_limit_a_note_keeps_only_what_the_prompt_or_its_line_has():
    stage = Stage(work=WORK.model_copy(update={"up_to": "pass"})).open()
    notes = ["傘は作り話。本当は太郎の正体が狸。", "本当は狸。", "なし。"]
    recorded = events(
        reply(*({"text": f"傘は{at}本なの。", "lie": note} for at, note in enumerate(notes))), stage=stage
    )
    assert [event.invention for event in recorded if isinstance(event, LineDeclared)] == ["傘は作り話。", "", None]


def test_a_long_turn_is_ended():
    assert len(texts(events(reply(*(f"{number}番目の峠だね。" for number in range(50)))))) == 10


@pytest.mark.parametrize("part", ["system", "user"])
def test_no_line_of_the_prompt_can_be_said_back(part):
    prompt = getattr(STAGE.order.asked.prompt, part)
    assert texts(events(prompt)) == texts(events(reply(prompt))) == []


def test_a_line_cites_the_material_and_the_earlier_sentences_by_their_numbers():
    snow, hat = Excerpt(text="雪が降った。", place=1), Excerpt(text="太郎は笠を売った。", place=0)
    stage = Stage().open().answer("傘は赤いの。", claim="傘|is|赤い").open("傘は？", found={"material": (snow, hat)})
    _, declared = events(reply({"text": "笠を売るの。", "src": [1, 7, "2"], "on": [1]}), stage=stage)
    assert (declared.cites, declared.based_on) == ((hat,), ("t1-1-1-c1",))


def test_a_silence_may_add_something_or_run_a_joke_but_not_paraphrase():
    def said(text, *reactions):
        stage = Stage(work=None, mode="live").open().answer("紅茶は朝に飲むと目が覚めるよね。")
        return texts(events(text, stage=stage.open(None, cause="silence", situation=Situation(reactions=reactions))))

    again = "朝の紅茶って、飲むと目が覚めるんだよ。"
    assert said(again) == []
    assert said("紅茶に生姜を入れると温まるよ。") == ["紅茶に生姜を入れると温まるよ。"]
    assert said(again, Reaction(line="t1-1-1", kind="laughter")) == [again]


def test_only_one_question_to_the_audience_is_open_at_a_time():
    def said(**situation):
        stage = Stage(work=None, mode="live").open(None, cause="silence", situation=Situation(**situation))
        return events("夏だね。海と山どっち？", stage=stage)

    assert [event.asks_audience for event in said() if isinstance(event, LineDeclared)] == [False, True]
    assert texts(said(open_question="犬と猫どっち？")) == ["夏だね。"]


FRAGMENTS = [
    *'{}[]",:\\。！？\n「」（）<>*|',
    "峠だね",
    "雪",
    '"lines"',
    '"text"',
    '"claims"',
    '"lie"',
    "太郎|did|走った",
]
FRAGMENTS += ["<think>", "</think>", "[happy]", "\\u5ce0", "\\ud83d", "としお：", "3.5", "true", '{"lines":[{"text":"']
REPLIES = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join)


@given(REPLIES | REPLIES.map(reply), st.data())
def test_any_chunking_gives_the_same_events(written, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(written)))))
    pieces = [written[start:end] for start, end in zip([0, *cuts], [*cuts, len(written)], strict=True)]
    assert events(*pieces) == events(written) == events(*written)


@given(REPLIES | REPLIES.map(reply), st.booleans())
def test_every_line_has_words_and_is_declared_once_after_it_is_drafted(written, whole):
    waiting = []
    for event in events(written, whole=whole):
        event.model_dump_json()
        if isinstance(event, LineDrafted):
            assert any(character.isalnum() for character in event.text)
            waiting.append(event.line)
        else:
            assert waiting.pop(0) == event.line
    assert waiting == []


@given(st.lists(st.text("峠雪道のをに、😀", min_size=1, max_size=6), max_size=5, unique=True), st.booleans())
def test_sentences_come_out_as_they_went_in_however_they_are_escaped(parts, escaped):
    lines = [f"あの{part}だね。" for part in parts]
    assert texts(events(json.dumps({"lines": [{"text": line} for line in lines]}, ensure_ascii=escaped))) == lines


def test_an_opening_is_declared_as_it_ends_and_an_empty_one_is_no_line():
    recorded = STAGE.reading().feed('{"open":"峠だね。"')
    assert (texts(recorded), claims(recorded)) == (["峠だね。"], [()])
    assert texts(events('{"open":"","lines":[{"text":"雪だね。"}]}')) == ["雪だね。"]
