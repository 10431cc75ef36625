"""A real MediaWiki on loopback: Debian's package, with SQLite and PHP's own server.

with running_wiki(folder, {"題名": "wikitext"}) as wiki:
    monkeypatch.setenv("SONNA_WIKI_URL", wiki.api)
"""

import asyncio
import math
import os
import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

import httpx2
import pytest

INSTALLED = Path(os.environ.get("SONNA_TEST_MEDIAWIKI", "/usr/share/mediawiki"))
LICENCE = "CC BY-SA 4.0"


@dataclass(frozen=True)
class RunningWiki:
    origin: str

    @property
    def api(self):
        return f"{self.origin}/api.php"

    def url(self, title):
        return f"{self.origin}/index.php?title={quote(title)}"


def _maintain(script, *arguments, env=None):
    done = subprocess.run(
        ["php", INSTALLED / "maintenance" / f"{script}.php", *arguments], env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def _dump(pages):
    body = "".join(
        f"<page><title>{escape(title)}</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
        f"<contributor><ip>127.0.0.1</ip></contributor><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">{body}</mediawiki>'


@contextmanager
def running_wiki(folder, pages):
    if not shutil.which("php") or not INSTALLED.is_dir():
        pytest.skip("MediaWiki is not installed: apt-get install mediawiki php-sqlite3")
    folder.mkdir(parents=True, exist_ok=True)
    settings = folder / "LocalSettings.php"
    env = os.environ | {"MW_CONFIG_FILE": str(settings)}
    options = {"dbtype": "sqlite", "dbpath": folder, "confpath": folder, "lang": "ja", "scriptpath": ""}
    options |= {"server": "http://127.0.0.1", "pass": "only-for-this-test", "skins": "Vector"}
    _maintain("install", *(f"--{name}={value}" for name, value in options.items()), "Test", "Admin", env=env)
    with settings.open("a") as file:
        file.write(
            f"$wgRightsText = '{LICENCE}'; $wgCacheDirectory = '{folder}/cache'; $wgJobRunRate = 0;\n"
            "$wgServer = 'http://' . ($_SERVER['HTTP_HOST'] ?? '127.0.0.1');\n"
            "$wgPingback = false; $wgUseInstantCommons = false;\n"
        )
    (folder / "pages.xml").write_text(_dump(pages), encoding="utf-8")
    _maintain("importDump", folder / "pages.xml", env=env)

    log = folder / "server.log"
    with log.open("w") as output:
        command = ["php", "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", INSTALLED]
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        while not (started := re.search(r"http://127\.0\.0\.1:\d+(?=\))", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.02)
        yield RunningWiki(started[0])
    finally:
        server.terminate()
        server.wait()


@asynccontextmanager
async def rate_limited(wiki, clock, *, used=0, per_minute=10):
    """A proxy that counts as Wikimedia does, with `used` requests of this minute already made.

    It gives its `api.php`, and a list of each answer's status and time.
    """
    answered = [(200, clock())] * used

    async def serve(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        recent = [at for status, at in answered if status == 200 and at > clock() - 60]
        if len(recent) >= per_minute:
            status, head, body = 429, f"Retry-After: {math.ceil(recent[0] + 60 - clock())}\r\n", b"Too many requests"
        else:
            async with httpx2.AsyncClient(trust_env=False, timeout=None) as client:
                response = await client.get(wiki.origin + path)
            status, head, body = response.status_code, "", response.content
        answered.append((status, clock()))
        writer.write(f"HTTP/1.1 {status} X\r\n{head}Connection: close\r\n\r\n".encode() + body)
        await writer.drain()
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/api.php", answered
