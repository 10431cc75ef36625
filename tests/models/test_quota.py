"""One suite for the quota of a single process, and for the one that replicas share on a real Redis."""

import asyncio
import random
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from redis.asyncio import Redis

from harness.models import Answer, ModelServer
from sonna.models.client import Models
from sonna.models.provider import ModelFailure, Prompt
from sonna.models.quota import Limits, LocalQuotas, SharedQuotas, end_of_day
from sonna.runtime.embedded import embedded_redis

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    with embedded_redis(tmp_path_factory.mktemp("quota")) as url:
        yield url


@pytest.fixture
async def redis(redis_url):
    async with Redis.from_url(redis_url) as client:
        yield client


@pytest.fixture(params=["local", "shared"])
def quotas(request, redis):
    return LocalQuotas() if request.param == "local" else SharedQuotas(redis)


@pytest.fixture
def key():
    return uuid.uuid4().hex


def at(seconds):
    return NOON + timedelta(seconds=seconds)


async def test_a_full_minute_has_room_again_when_its_oldest_request_leaves(quotas, key):
    waits = [await quotas.take(key, Limits(per_minute=2), 1, at(second)) for second in (0, 20, 30, 61, 62)]
    assert waits == [0, 0, 31, 0, 19]


async def test_a_full_day_lasts_until_midnight_pacific_time(quotas, key):
    waits = [await quotas.take(key, Limits(per_day=1), 1, at(hour * 3600)) for hour in (0, 13, 20)]
    assert waits == [0, 7 * 3600, 0]


def test_the_day_follows_daylight_saving_time():
    assert end_of_day(datetime(2030, 7, 1, 12, tzinfo=UTC)) == datetime(2030, 7, 2, 7, tzinfo=UTC)


async def test_a_pause_holds_without_any_limit_and_is_never_shortened(quotas, key):
    await quotas.pause(key, at(30), at(0))
    await quotas.pause(key, at(5), at(0))
    assert [await quotas.take(key, Limits(), 1, at(second)) for second in (10, 30)] == [20, 0]


async def test_both_kinds_agree_and_no_minute_goes_over_its_limit(redis, key):
    local, shared, chance = LocalQuotas(), SharedQuotas(redis), random.Random(1)
    second, admitted = 0.0, []
    for _ in range(200):
        second += chance.choice([0, 0.25, 1.5, 11])
        asked = (key, Limits(per_minute=chance.choice([5, 10]), per_day=70), chance.randint(1, 3), at(second))
        wait = await local.take(*asked)
        assert await shared.take(*asked) == pytest.approx(wait)
        admitted += [] if wait else [second] * asked[2]
    assert len(admitted) == 70
    assert all(later - earlier > 60 for earlier, later in zip(admitted, admitted[10:], strict=False))


async def test_replicas_share_one_limit(redis, key):
    replicas = [SharedQuotas(redis) for _ in range(3)]
    waits = await asyncio.gather(*(each.take(key, Limits(per_minute=7), 1, NOON) for each in replicas * 10))
    assert waits.count(0) == 7


async def test_one_replicas_429_holds_the_others_back(redis, monkeypatch):
    with ModelServer(Answer(status=429, retry_after_s=600), "はい。") as server:
        model = server.configure(monkeypatch, "openai")
        for replica in (Models(redis), Models(redis)):
            with pytest.raises(ModelFailure, match="quota"):
                await replica.complete(model, Prompt("", "こんにちは"))
            await replica.close()
    assert len(server.requests) == 1
