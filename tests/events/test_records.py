import json

import pytest
from jsonschema import validate

from harness.shared import ROOT
from sonna.contracts.files import SAMPLES, stale, write
from sonna.events import catalogue
from sonna.events.event import Event
from sonna.events.record import Unknown, from_json, read_event, to_json, to_line

ROWS = [json.loads(line) for line in (ROOT / SAMPLES).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['type']}.v{row['v']}")
def test_every_stored_sample_opens_whole_and_fits_its_schema(row):
    record = from_json(row)
    assert not isinstance(record.event, Unknown)
    written = to_json(record)
    assert from_json(written) == record
    assert to_line(record) == json.dumps(written, ensure_ascii=False, separators=(",", ":"))
    if row["v"] == record.event.version:
        assert row["data"].keys() <= written["data"].keys()
    validate(
        written["data"], json.loads((ROOT / "contracts" / "events" / f"{row['type']}.json").read_text(encoding="utf-8"))
    )


@pytest.mark.parametrize("changes", [{"type": "line.sung"}, {"v": 99}])
def test_a_record_of_a_later_sonna_is_kept_as_it_came(changes):
    row = ROWS[0] | changes | {"data": {"unset": None, "nested": [{"unset": None}]}}
    assert to_json(from_json(row)) == json.loads(to_line(from_json(row))) == row


def test_an_old_event_is_upgraded_a_version_at_a_time(monkeypatch):
    class Counted(Event):
        type, owner, version = "thing.counted", "director", 3
        steps: list[int]

        @classmethod
        def upgrade(cls, version, data):
            return {"steps": [*data["steps"], version]}

    monkeypatch.setitem(catalogue.EVENTS, Counted.type, Counted)
    assert read_event(Counted.type, 1, {"steps": []}).steps == [1, 2]


@pytest.mark.slow
def test_the_check_names_a_stale_contract_a_withdrawn_event_and_a_missing_sample(tmp_path):
    write(tmp_path)
    (tmp_path / SAMPLES).write_text("\n".join(map(json.dumps, ROWS[1:])))
    (tmp_path / "contracts" / "openapi.json").write_text("{}")
    (tmp_path / "contracts" / "events" / "line.sung.json").write_text("{}")
    assert [problem.split()[0] for problem in stale(tmp_path)] == [
        "contracts/openapi.json",
        "contracts/events/line.sung.json",
        SAMPLES,
    ]
