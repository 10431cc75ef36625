"""The Hugging Face Hub's download protocol on loopback: a redirect that carries the checksum, and byte ranges."""

import hashlib
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """It gives `data` for any file's name."""

    def __init__(self, data):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.publish(data)
        self.status = None
        """Set, it is the answer to every request."""
        self.hold_at = None
        """Set, a download waits at that byte for `go_on`."""
        self.go_on = threading.Event()
        self.starts = []
        """The first byte of each download."""

    def publish(self, data):
        self.data, self.etag = data, hashlib.sha256(data).hexdigest()

    def release(self):
        self.hold_at = None
        self.go_on.set()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        hub = self.server
        if hub.status:
            self._answer(hub.status, {"Content-Length": 0})
        elif re.fullmatch(r"/[^/]+/[^/]+/resolve/main/[^/]+", self.path):
            # Another host's name, as the real one sends a client to its CDN.
            found = {"Location": f"http://localhost:{hub.server_port}/blob", "X-Repo-Commit": "0" * 40}
            linked = {"X-Linked-Etag": f'"{hub.etag}"', "X-Linked-Size": len(hub.data)}
            self._answer(302, found | linked | {"Content-Length": 0})
        elif self.path == "/blob":
            self._send(int(re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "bytes=0-"))[1]))
        else:
            self._answer(404, {"Content-Length": 0})

    def _send(self, start):
        hub, data = self.server, memoryview(self.server.data)
        hub.starts.append(start)
        part = {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"} if start else {}
        self._answer(206 if start else 200, part | {"Content-Length": len(data) - start})
        with suppress(ConnectionError):
            if (held := hub.hold_at) is not None:
                self.wfile.write(data[start:held])
                hub.go_on.wait()
                start = max(start, held)
            self.wfile.write(data[start:])

    def _answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_hub(data):
    with Hub(data) as hub:
        threading.Thread(target=hub.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield hub
        finally:
            hub.release()
            hub.shutdown()
