import pytest

from harness.fleet.servers import newest_program, redis_nodes
from sonna.runtime.embedded import embedded_redis
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.redis_log import RedisLog
from sonna.runtime.server import connect
from tests.support.redis import container


@pytest.fixture(scope="module")
def local_url(tmp_path_factory):
    with embedded_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with redis_nodes(tmp_path_factory.mktemp("cluster"), 3, newest_program()) as nodes:
        yield nodes


@pytest.fixture(scope="module")
def cluster_url(cluster):
    return cluster[0].url


@pytest.fixture(scope="module")
def container_url():
    with container("redis:8-alpine") as url:
        yield url


@pytest.fixture(params=["memory", "local_url", "cluster_url"])
async def log(request):
    if request.param == "memory":
        yield MemoryLog()
        return
    server = await connect(request.getfixturevalue(request.param))
    await server.client.flushall()
    yield RedisLog(server, partitions=2)
    await server.client.aclose()
