import io
import json
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from sonna.runtime.embedded import server_program


def holding(home, *texts, redis_program=None):
    """The folders of `home` in which any file has one of these texts, however it is spelt or compressed there."""
    spellings = [json.dumps(text)[1:-1].encode() for text in texts]
    spellings += [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16-le")]
    found = set()
    for path in home.rglob("*"):
        with suppress(OSError):
            data = _unpacked(path.read_bytes(), redis_program)
            if any(spelling in data for spelling in spellings):
                found.add(path.relative_to(home).parts[0])
    return found


def _unpacked(data, redis_program):
    if data.startswith(b"REDIS"):
        return data + _uncompressed_snapshot(data, redis_program or server_program())
    if data.startswith(b"PK\3\4"):
        packed = zipfile.ZipFile(io.BytesIO(data))
        return data + b"".join(map(packed.read, packed.namelist()))
    return data


def _uncompressed_snapshot(data, program):
    """Redis compresses its snapshots, which also begin its append-only files. It saves this one again without."""
    with tempfile.TemporaryDirectory() as folder:
        (snapshot := Path(folder, "dump.rdb")).write_bytes(data)
        options = ["--port", "0", "--unixsocket", "s", "--rdbcompression", "no", "--save", "3600 1"]
        with subprocess.Popen([program, *options], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            assert any("ready to accept" in line.lower() for line in server.stdout)
            server.terminate()
            assert "DB saved on disk" in server.stdout.read()
        return snapshot.read_bytes()
