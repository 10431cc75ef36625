"""The shipped scenarios pass, and each one fails when the rule that it guards is broken."""

from datetime import timedelta

import pytest

from sonna.director import audience, closing, cues, opening, rules, running_order, state
from sonna.director.intent import intent_of
from sonna.events.conversation import Line
from sonna.events.live import view
from sonna.gateway.sessions import Sessions
from sonna.persona import plans
from sonna.persona.model.screen import Screen
from sonna.rehearsal.files import find_scenario, shipped_scenarios
from sonna.rehearsal.running import Condition, rehearse

IDS = [f"S{number:02}" for number in range(1, 15)]
SILENT = Condition(silent=True)


def test_all_fourteen_ship():
    assert [scenario.id for scenario in shipped_scenarios()] == IDS


@pytest.mark.parametrize("name", IDS)
def test_a_shipped_scenario_passes_with_the_real_voice(name, home):
    result = rehearse(find_scenario(name), home)
    assert result.broken == []
    assert any(play.line.audio for play in result.evidence.plays)


def bend(patch, change):
    """Has the director open its turns with other fields."""

    def open_turn(*arguments, real=opening.open_turn, **fields):
        opened = real(*arguments, **fields)
        return opened.model_copy(update=change(opened))

    patch.setattr(opening, "open_turn", open_turn)


def a_greeting_in_front_wins(patch):
    patch.setattr(
        state, "intent_of", lambda features: "greeting" if "greets" in features.marks else intent_of(features)
    )


def history_is_not_read(patch):
    patch.setattr(rules, "heard_exchanges", lambda director, posted: ())


def the_script_enters_answers(patch):
    bend(patch, lambda turn: {"situation": turn.situation.model_copy(update={"script_heading": "ダージリン"})})


def the_script_loses_its_place(patch):
    patch.setattr(view, "_advance", lambda show, event: setattr(show, "position", show.position + 2))


def reactions_go_to_finished_turns(patch):
    patch.setattr(audience, "line_at", lambda hall, at: [None, *(x for x in hall.played if x.turn.closed)][-1])


def no_question_stays_open(patch):
    patch.setattr(view, "QUESTION_OPEN", timedelta(seconds=1))


def late_answers_are_missed(patch):
    patch.setattr(audience, "LATE_ANSWER", timedelta(seconds=10))


def paraphrases_pass(patch):
    patch.setattr(Screen, "_paraphrases", lambda screen, text: False)


def silences_are_never_left(patch):
    patch.setattr(running_order, "SILENCE_GAPS_S", (8,))


def newcomers_go_unnoticed(patch):
    bend(patch, lambda turn: {"situation": turn.situation.model_copy(update={"newcomer": False})})


def written_thanks_count(patch):
    patch.setattr(closing, "thanks_heard", lambda turn: True)
    patch.setattr(audience, "thanks_heard", lambda turn: True)


def gifts_crowd_comments_out(patch):
    patch.setattr(running_order, "GIFTS_IN_A_ROW", 99)


def cues_cancel_nothing(patch):
    patch.setattr(cues, "_outdates", lambda show, cue, turn: False)


def no_attempt_is_cut_off(patch):
    patch.setattr(plans, "ROOM_FOR_TWO", timedelta(hours=1))


def a_written_answer_counts(patch):
    patch.setattr(closing, "_reached", lambda turn: bool(turn.said))


def all_that_was_said_is_remembered(patch):
    patch.setattr(Line, "heard_text", property(lambda line: line.text if line.settled else ""))


def viewers_share_one_history(patch):
    def everyones(director, posted):
        return tuple(("", turn.heard_text) for turn in director.recent)[-3:]

    patch.setattr(rules, "heard_exchanges", everyones)


def private_answers_are_public(patch):
    def ask(sessions, session, message, real=Sessions.ask, **options):
        return real(sessions, session, message.model_copy(update={"private": False}), **options)

    patch.setattr(Sessions, "ask", ask)


def a_guest_is_taken_for_a_card(patch):
    bend(patch, lambda turn: {"cause": "card", "guest": None} if turn.guest else {})


def commentary_has_a_history_of_its_own(patch):
    bend(patch, lambda turn: {"private_to": "game"} if turn.cause == "game" else {})


BREAKAGES = [
    ("S01", a_greeting_in_front_wins, "behind a greeting"),
    ("S02", history_is_not_read, "gets 20 s"),
    ("S03", the_script_enters_answers, "no tea"),
    ("S03", the_script_loses_its_place, "where it stopped"),
    ("S04", reactions_go_to_finished_turns, "Laughter during"),
    ("S05", no_question_stays_open, "No second question"),
    ("S05", late_answers_are_missed, "late answer is taken up"),
    ("S06", paraphrases_pass, "adds something"),
    ("S06", silences_are_never_left, "some quiet"),
    ("S07", newcomers_go_unnoticed, "topic is named"),
    ("S08", written_thanks_count, "thanked again"),
    ("S08", gifts_crowd_comments_out, "After two gifts"),
    ("S09", cues_cancel_nothing, "The card cancels"),
    ("S10", no_attempt_is_cut_off, "cut-off leaves 5 s"),
    ("S11", a_written_answer_counts, "no answer given"),
    ("S12", all_that_was_said_is_remembered, "nothing unheard is remembered"),
    ("S13", viewers_share_one_history, "corrects nothing"),
    ("S13", private_answers_are_public, "Nothing private"),
    ("S14", a_guest_is_taken_for_a_card, "a turn of its own"),
    ("S14", commentary_has_a_history_of_its_own, "knows the commentary"),
]


@pytest.mark.parametrize(("name", "breakage", "words"), BREAKAGES, ids=[f"{n}-{b.__name__}" for n, b, _ in BREAKAGES])
def test_a_scenario_fails_when_its_rule_is_broken(name, breakage, words, home, monkeypatch):
    scenario = find_scenario(name)
    assert rehearse(scenario, home, SILENT).passed
    breakage(monkeypatch)
    broken = [outcome.that for outcome in rehearse(scenario, home, SILENT).broken]
    assert any(words in that for that in broken), broken
