"""Real nginx on loopback, in front of a gateway."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from sonna.wiring.jaeger import free_ports
from tests.support.compose import eventually

_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {upstream}; {directives} }} }}
}}
"""


@contextmanager
def nginx(folder, upstream, directives=""):
    """Gives its address."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or pytest.skip("nginx is not installed")
    [port] = free_ports(1)
    (folder / "nginx.conf").write_text(_CONFIGURATION.format(port=port, upstream=upstream, directives=directives))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            # It writes this file once it listens.
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
