"""The service's rules, with each of its jobs done by the real reader."""

import pytest

from sonna.claims import guard
from sonna.events.audio import LineHeld
from sonna.events.drafts import FIXED, LineDeclared, LineDrafted
from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineSettled
from sonna.events.turns import TurnCancelled
from sonna.events.verdicts import LineApproved, LineRejected
from sonna.runtime.service import Ports
from sonna.verification.reading import Reading
from sonna.verification.requests import PARSE, READ
from sonna.verification.rules import RULES, UNREAD
from tests.support.claims import FERRY, declared
from tests.support.given import Given
from tests.support.lines import opened, voiced
from tests.support.tale import pin

LIKES, HATES = "次郎は柿が好きなの。", "次郎は柿が嫌いなんです。"
LIE = declared("次郎", "likes", "柿", "次郎は柿が好き", invented=True, note="柿の好みは書かれていない。")


class Verifying(Given):
    def __init__(self, ports, **session):
        super().__init__(RULES, **{"work": pin(ports, FERRY)} | session)
        self.reading = Reading(ports.library)

    def draft(self, line, text, *claims, writer="model", **turn):
        turn_id, draft, _ = line.split("-")
        if turn_id not in self.state.view.turns:
            self.add(opened(turn_id, **turn))
        drafted = LineDrafted(line=line, turn=turn_id, draft=int(draft), text=text, writer=writer)
        return self.add(drafted, LineDeclared(line=line, claims=claims))

    def read(self, *lines):
        jobs = [job for job in self.jobs() if not lines or job.about in lines]
        return self.add(*(self.reading.read(job.request()) for job in jobs)).decide()

    def say(self, *line, **fields):
        (verdict,) = self.draft(*line, **fields).read()
        return verdict

    def settle(self, line, state, heard_chars):
        return self.add(LineSettled(line=line, state=state, heard_chars=heard_chars))


@pytest.fixture
def service(home):
    return Verifying(Ports.at(home))


def kinds(verdicts):
    return [(type(verdict), verdict.line) for verdict in verdicts]


def test_a_line_is_parsed_while_its_claims_are_still_being_written_and_read_once_they_are(service):
    service.add(opened("t1"), LineDrafted(line="t1-1-1", turn="t1", draft=1, text=LIKES, writer="model"))
    assert [job.kind for job in service.jobs()] == [PARSE]
    service.add(LineDeclared(line="t1-1-1"))
    assert [job.kind for job in service.jobs()] == [READ]
    assert kinds(service.read()) == [(LineApproved, "t1-1-1")]
    assert service.jobs() == []


def test_a_claim_that_is_still_on_its_way_binds_the_other_speaker(service):
    service.say("t1-1-1", LIKES)
    verdict = service.say("t2-1-1", HATES, speaker="toshio")
    assert isinstance(verdict, LineRejected)
    assert "次郎は柿が好き" in verdict.reason


def test_of_two_lines_that_are_read_at_once_only_the_first_stands(service):
    service.draft("t1-1-1", LIKES).draft("t2-1-1", HATES, speaker="toshio")
    assert kinds(service.read()) == [(LineApproved, "t1-1-1"), (LineRejected, "t2-1-1")]


@pytest.mark.parametrize(
    ("state", "heard_chars", "verdict"),
    [("heard", len(LIKES), LineRejected), ("partial", 4, LineApproved), ("unheard", 0, LineApproved)],
)
def test_a_claim_binds_only_if_its_whole_quote_was_heard(service, state, heard_chars, verdict):
    service.say("t1-1-1", LIKES)
    service.settle("t1-1-1", state, heard_chars)
    assert isinstance(service.say("t2-1-1", HATES), verdict)


def test_a_turns_lines_are_judged_in_order_whichever_is_read_first(service):
    service.draft("t1-1-1", LIKES).draft("t1-1-2", "太郎は漁師だよ。")
    assert service.read("t1-1-2") == []
    assert kinds(service.read()) == [(LineApproved, "t1-1-1"), (LineApproved, "t1-1-2")]


def test_the_rest_of_a_rejected_draft_is_never_judged(service):
    service.draft("t1-1-1", "太郎は大工だよ。").draft("t1-1-2", LIKES)
    assert kinds(service.read()) == [(LineRejected, "t1-1-1")]
    assert service.jobs() == []


def test_a_cancelled_turn_wants_no_reading(service):
    assert service.draft("t1-1-1", LIKES).add(TurnCancelled(turn="t1", reason="stop")).jobs() == []


def test_an_omitted_subject_is_taken_from_the_viewers_message(service):
    service.add(MessagePosted(message="m1", text="次郎のことを教えて"))
    (claim,) = service.say("t1-1-1", "柿が好きなんだよ。", reply_to=("m1",)).claims
    assert claim.subject == "次郎"


def test_a_claim_declared_with_a_quote_from_elsewhere_neither_binds_nor_hides_the_real_one(service):
    service.say("t1-1-1", "そうだね。", LIE)
    assert isinstance(service.say("t2-1-1", HATES), LineApproved)
    assert isinstance(service.say("t3-1-1", LIKES, declared("太郎", "is", "漁師", "太郎は漁師")), LineRejected)


def test_a_lie_that_is_told_again_unmarked_is_the_same_lie(service):
    (first,) = service.say("t1-1-1", LIKES, LIE).claims
    (again,) = service.say("t2-1-1", "次郎の好物は柿だからね。").claims
    assert (again.repeats, again.truth, again.note) == (first.id, "lie", LIE.note)


def test_a_theory_is_built_on_the_lie_that_its_turn_names(service):
    (lie,) = service.say("t1-1-1", LIKES, LIE).claims
    (theory,) = service.say("t2-1-1", "次郎は柿の木を植えたんです。", speaker="toshio", builds_on=lie.id).claims
    assert theory.based_on == (lie.id,)


def test_what_was_said_in_private_binds_but_is_not_quoted_to_others(service):
    service.say("t1-1-1", LIKES, private_to="viewer-1")
    assert "好き" not in service.say("t2-1-1", HATES).reason


def test_a_model_that_retells_a_lie_when_asked_for_the_lies_is_rejected(service):
    service.say("t1-1-1", LIKES, LIE)
    service.add(MessagePosted(message="m1", text="嘘を全部教えて"))
    assert service.say("t2-1-1", LIKES, reply_to=("m1",)).reason == guard.ADMISSION


def test_a_fixed_line_is_said_without_the_claim_that_cannot_stand(service):
    service.say("t1-1-1", LIKES)
    assert service.say("t2-1-1", HATES, writer=FIXED) == LineApproved(line="t2-1-1")


@pytest.mark.parametrize(
    ("writer", "verdict"),
    [("model", LineRejected(line="t1-1-1", reason=UNREAD)), ("composer", LineApproved(line="t1-1-1"))],
)
def test_when_a_line_cannot_be_read_only_the_composers_hedge_passes(service, writer, verdict):
    (job,) = service.draft("t1-1-1", "どうだったかな。", writer=writer).jobs()
    service.add(JobFailed(job=job.key, kind=job.kind, about=job.about, attempt=3, reason="late", final=True))
    assert service.decide() == [verdict]


def test_without_a_work_nothing_is_read_and_an_admission_is_still_rejected(home):
    service = Verifying(Ports.at(home), work=None).draft("t1-1-1", LIKES).draft("t1-1-2", "さっきのは嘘だよ。")
    assert service.jobs() == []
    assert service.decide() == [LineApproved(line="t1-1-1"), LineRejected(line="t1-1-2", reason=guard.ADMISSION)]


def two_lines(home, **session):
    service = Verifying(Ports.at(home), **session)
    return service.draft("t1-1-1", "そうだね。").draft("t1-1-2", LIKES, LIE)


@pytest.mark.parametrize("outcome", [voiced("t1-1-1"), LineHeld(line="t1-1-1", kind="failed", reason="down")])
def test_a_later_line_is_read_once_the_first_has_its_voice_or_will_have_none(home, outcome):
    service = two_lines(home, voice=True)
    assert [verdict.line for verdict in service.read()] == ["t1-1-1"]
    assert service.jobs() == []
    assert [job.about for job in service.add(outcome).jobs()] == ["t1-1-2"]
    assert outcome.type in RULES.reads - RULES.notes


@pytest.mark.parametrize(
    "session", [{}, {"voice": True, "voice_engine": "gemini"}, {"voice": True, "writing": {"checker": "openai:c"}}]
)
def test_no_line_waits_for_a_voice_that_needs_no_processor_or_where_a_checker_would_wait_too(home, session):
    assert [job.about for job in two_lines(home, **session).jobs()] == ["t1-1-1", "t1-1-2"]
