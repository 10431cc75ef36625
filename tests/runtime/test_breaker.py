from datetime import UTC, datetime, timedelta

from sonna.runtime.breaker import CircuitBreaker


def at(seconds):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def test_one_failure_opens_it_for_its_period():
    breaker = CircuitBreaker(timedelta(seconds=30))
    assert not breaker.is_open(at(0))
    breaker.record_failure(at(0), "hung")
    assert (breaker.is_open(at(29)), breaker.is_open(at(30)), breaker.cause) == (True, False, "hung")


def test_each_reopening_lasts_twice_as_long_up_to_the_longest_until_a_success():
    breaker = CircuitBreaker(timedelta(seconds=30), longest=timedelta(seconds=100))
    periods = []
    for moment in (0, 10, 1000, 2000, 3000):
        breaker.record_failure(at(moment))
        periods.append((breaker.open_until - at(moment)).total_seconds())
    assert periods == [30, 30, 60, 100, 100]
    breaker.record_success()
    assert not breaker.is_open(at(3001))
    breaker.record_failure(at(3001))
    assert breaker.open_until == at(3031)
