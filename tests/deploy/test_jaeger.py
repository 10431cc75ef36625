import socket
import subprocess
import sys

import psutil

from harness.commands import sonna
from tests.support.compose import eventually

_HOLD = "from sonna.wiring.jaeger import local_jaeger\nwith local_jaeger(): print(flush=True); input()"


def test_jaeger_listens_on_loopback_only_and_ends_when_sonna_is_killed():
    with subprocess.Popen([sys.executable, "-c", _HOLD], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        [jaeger] = psutil.Process(holder.pid).children()
        assert {each.laddr.ip for each in jaeger.net_connections()} == {"127.0.0.1"}
        holder.kill()

    def ended():
        try:
            return jaeger.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(ended, 60)


def test_a_port_that_jaeger_cannot_have_is_a_mistake():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = sonna("trace", "--jaeger-port", str(taken.getsockname()[1]))
    assert (refused.returncode, "--jaeger-port" in refused.stderr) == (2, True)
