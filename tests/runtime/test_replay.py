import dataclasses
from datetime import timedelta

import pytest

from sonna.events.jobs import JobStarted
from sonna.events.messages import MessagePosted, MessageRead, MessageSettled
from sonna.events.record import Record, Unknown
from sonna.events.sessions import GuessesSaved, SessionClosed
from sonna.rehearsal.clock import VIRTUAL_START as T0
from sonna.runtime.replay import verify
from tests.support.given import started
from tests.support.parrot import PARROT

START = JobStarted(job="read:m1", kind="read", about="m1", attempt=1, deadline=T0, digest="hello")
LOG = [
    Record(1, T0, started()),
    Record(2, T0, MessagePosted(message="m1", text="hello")),
    Record(3, T0, START, "director"),
    Record(4, T0, MessageRead(message="m1"), "director", job="read:m1"),
    Record(5, T0, MessageSettled(message="m1", outcome="answered"), "director"),
]


def with_changed(seq, **changes):
    return [dataclasses.replace(record, **changes) if record.seq == seq else record for record in LOG]


@pytest.mark.parametrize("length", range(1, 6))
def test_a_true_log_verifies_as_far_as_any_record(length):
    assert verify(LOG[:length], [PARROT]) is None


@pytest.mark.parametrize(
    ("records", "seq", "reason"),
    [
        (with_changed(5, event=MessageSettled(message="m1", outcome="expired")), 5, "outcome is 'expired'"),
        (with_changed(5, event=SessionClosed()), 5, "decides message.settled here"),
        (with_changed(5, by="gateway"), 5, "only director writes"),
        (with_changed(5, job="read:m9"), 5, "never started"),
        (with_changed(5, at=T0 - timedelta(seconds=1)), 5, "time"),
        (with_changed(2, event=MessagePosted(message="m1", text="other")), 3, "prompt"),
        (with_changed(2, event=MessagePosted(message="m2", text="hello")), 3, "does not want"),
        ([*LOG, dataclasses.replace(LOG[4], seq=6)], 6, "decides nothing"),
        ([*LOG[:4], Record(5, T0 + timedelta(minutes=1), GuessesSaved(guesses={}))], 5, "is missing"),
    ],
)
def test_the_first_difference_is_named(records, seq, reason):
    divergence = verify(records, [PARROT])
    assert divergence.seq == seq
    assert reason in str(divergence)


def test_an_event_of_a_later_version_is_skipped():
    later = Record(6, T0, Unknown(wire_type="line.sung", wire_version=1, data={}), "choir")
    assert verify([*LOG, later], [PARROT]) is None
