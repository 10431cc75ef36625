import json

import httpx2
import pytest

from harness.gateway import running_gateway


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("gateway")) as running:
        yield running


@pytest.fixture
def http(gateway):
    with httpx2.Client(base_url=gateway.url, timeout=120) as client:
        yield client


class Session:
    def __init__(self, http, **wanted):
        created = http.post("/v1/sessions", json={"work": "hashire-merosu", "seed": 1} | wanted)
        assert created.status_code == 201, created.text
        self.http, self.id, self.token = http, created.json()["id"], created.json()["token"]
        self.path = f"/v1/sessions/{self.id}"

    def get(self, route="", **options):
        return self.http.get(self.path + route, **options)

    def post(self, route, body, **options):
        return self.http.post(self.path + route, json=body, **options)

    def ask(self, text, **fields):
        answer = self.post("/messages?wait=true", {"text": text} | fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def stream(self, **headers):
        """Each event as (id, name, data), as it arrives."""
        with self.http.stream("GET", f"{self.path}/stream", headers=headers) as response:
            fields = {}
            for line in response.iter_lines():
                name, _, value = line.partition(": ")
                fields[name] = value
                if not line and "data" in fields:
                    yield int(fields["id"]), fields["event"], json.loads(fields.pop("data"))


@pytest.fixture
def start(http):
    return lambda client=http, **wanted: Session(client, **wanted)
