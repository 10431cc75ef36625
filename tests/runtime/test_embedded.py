import subprocess
import sys

import psutil
import pytest
from redis import Redis
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from harness.fleet.servers import wait_until
from sonna.errors import Mistake, Unavailable
from sonna.runtime.embedded import embedded_redis
from sonna.runtime.scrub import scrub
from sonna.runtime.server import connect


def client(url):
    return Redis.from_url(url, retry=Retry(ConstantBackoff(0.05), 400), retry_on_error=[OSError])


def server_of(url):
    with client(url) as redis:
        return psutil.Process(redis.info()["process_id"])


def test_commands_share_one_server_which_stops_with_the_last_and_keeps_its_data(home):
    with embedded_redis(home) as url:
        server = server_of(url)
        with embedded_redis(home) as second:
            assert server_of(second) == server
        with client(url) as redis:
            redis.set("kept", "yes")
    server.wait(30)
    with embedded_redis(home) as url, client(url) as redis:
        assert redis.get("kept") == b"yes"
        assert redis.config_get("port") == {"port": "0"}


def test_no_server_is_left_behind_when_its_user_is_killed(home):
    script = "import sys, pathlib; from sonna.runtime.embedded import embedded_redis as e\n"
    script += "with e(pathlib.Path(sys.argv[1])) as url: print(url, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script, home], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as user:
        server = server_of(user.stdout.readline().decode().strip())
        user.kill()
    server.wait(30)
    assert not server.is_running()


def test_a_server_that_dies_is_started_again_with_its_data(home):
    with embedded_redis(home) as url, client(url) as redis:
        redis.set("kept", "yes")
        server = server_of(url)
        server.kill()
        server.wait(30)
        assert redis.get("kept") == b"yes"


def test_a_folder_with_a_long_odd_name_works(tmp_path):
    with embedded_redis(tmp_path / "配信 #1" / ("x" * 120)) as long, embedded_redis(tmp_path / "é #") as short:
        assert server_of(long) != server_of(short)


def test_damaged_data_is_reported_and_left_alone(home):
    with embedded_redis(home) as url, client(url) as redis:
        redis.set("kept", "yes")
    [journal] = home.rglob("*.incr.aof")
    journal.write_bytes(damaged := b"nonsense\r\n" + journal.read_bytes())
    with pytest.raises(Unavailable, match="did not start"), embedded_redis(home):
        pass
    assert journal.read_bytes() == damaged


@pytest.mark.parametrize(
    "tail", [bytes(4096), b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\nke"], ids=["zeros", "cut"]
)
def test_a_torn_last_write_is_cut_off_and_a_copy_is_kept(home, caplog, tail):
    with embedded_redis(home) as url, client(url) as redis:
        redis.set("kept", "yes")
    [journal] = home.rglob("*.incr.aof")
    journal.write_bytes(torn := journal.read_bytes() + tail)
    with embedded_redis(home) as url, client(url) as redis:
        assert redis.get("kept") == b"yes"
    [copy] = (home / "redis/torn").iterdir()
    assert (copy.read_bytes(), str(copy) in caplog.text) == (torn, True)


def test_a_server_that_keeps_failing_is_started_again_for_as_long_as_it_has_a_user(home):
    with embedded_redis(home) as url, client(url) as redis:
        redis.set("kept", "yes")
        [journal] = home.rglob("*.incr.aof")
        journal.write_bytes(b"nonsense\r\n" + (whole := journal.read_bytes()))
        server_of(url).kill()
        wait_until(lambda: (home / "redis/redis.log").read_text().count("Bad file format") > 1, "a second attempt")
        journal.write_bytes(whole)
        assert redis.get("kept") == b"yes"


async def test_scrubbing_takes_a_deleted_key_out_of_the_files(home):
    def on_disk():
        return any(b"a secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())

    with embedded_redis(home) as url:
        redis = (await connect(url)).client
        await redis.set("key", "a secret")
        await redis.delete("key")
        assert on_disk()
        await scrub(redis)
        await redis.aclose()
    assert not on_disk()


@pytest.mark.parametrize("url", ["redis://:hunter2@127.0.0.1:1", "http://:hunter2@127.0.0.1:1"])
async def test_a_server_that_cannot_be_reached_is_reported_without_its_password(url):
    with pytest.raises(Mistake) as refusal:
        await connect(url)
    assert "hunter2" not in str(refusal.value)
