"""Every version of every stored format still opens, with nothing lost.

A sample is never edited or removed. A new version of a format gets a new sample beside the old ones.
"""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from sonna import settings
from sonna.cast.channels import channel
from sonna.cast.channels.files import ChannelFiles
from sonna.cast.character import Character
from sonna.cast.files import load_cast, read_character
from sonna.cast.scripts import script
from sonna.evaluation import keys
from sonna.events.record import Unknown, to_json
from sonna.events.reveal import reveal, view
from sonna.gateway.requests import NewMessage
from sonna.gateway.settings import Access
from sonna.rehearsal import scenario
from sonna.rehearsal.files import load_scenario
from sonna.reports.session import report
from sonna.runtime import seal
from sonna.runtime.backup import Manifest
from sonna.runtime.logfile import export_lines, read_log, started_in
from sonna.runtime.restore import restore
from sonna.tts.lexicon import read_dictionary
from sonna.wiring.studio import memory_store, open_studio
from sonna.works.library import read_work
from sonna.works.work import Work

SAMPLES = Path(__file__).parent / "samples"
TODAY = {
    "archive": seal.FORMAT,
    "backup": Manifest.model_fields["format"].default,
    "cast": Character.model_fields["format"].default,
    "channel": channel.FORMAT,
    "channel-setup": channel.FORMAT,
    "rating-key": keys.FORMAT,
    "scenario": scenario.FORMAT,
    "script": script.FORMAT,
    "settings": settings.FORMAT,
    "work": Work.model_fields["format"].default,
}


def each(*kinds):
    paths = sorted(path for kind in kinds for path in (SAMPLES / kind).iterdir())
    return pytest.mark.parametrize("sample", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def lost(stored, opened, place=""):
    """The places of the stored values that the opened thing lacks."""
    if isinstance(stored, dict) and isinstance(opened, dict):
        return [p for key in stored.keys() - {"format"} for p in lost(stored[key], opened.get(key), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(opened, list) and len(stored) == len(opened):
        return [p for n, pair in enumerate(zip(stored, opened, strict=True)) for p in lost(*pair, f"{place}.{n}")]
    return [] if stored == opened else [place]


def placed(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(sample, path))


def open_channel(sample, home):
    placed(sample, home / "channels/minato.json")
    return ChannelFiles(home).get("minato")


def open_key(sample, home):
    placed(sample, keys.key_path(home, "BCDFGH"))
    return keys.load_key(home, "BCDFGH")


OPENERS = {
    "work": lambda sample, home: read_work(sample),
    "cast": lambda sample, home: read_character(sample),
    "channel-setup": lambda sample, home: channel.read_setup(sample),
    "channel": open_channel,
    "rating-key": open_key,
}


@pytest.mark.parametrize("kind", TODAY)
def test_each_version_up_to_todays_has_a_sample(kind):
    assert sorted(int(path.stem) for path in (SAMPLES / kind).iterdir()) == list(range(1, TODAY[kind] + 1))


@each(*OPENERS)
def test_every_value_of_a_stored_file_is_there_when_it_is_opened(sample, home):
    opened = OPENERS[sample.parent.name](sample, home).model_dump(mode="json")
    assert lost(yaml.safe_load(sample.read_text(encoding="utf-8")), opened) == []


@each("export", "archive")
def test_every_record_of_a_stored_log_is_understood_and_folds(sample):
    rows = [row for row in map(json.loads, sample.read_text(encoding="utf-8").splitlines()) if "archive" not in row]
    records = read_log(sample).records
    assert not [record for record in records if isinstance(record.event, Unknown)]
    for row, record in zip(rows, records, strict=True):
        upgraded = ("data", "v") if row["v"] < record.event.version else ()
        assert lost({key: row[key] for key in row.keys() - {"attachments", *upgraded}}, to_json(record)) == []
    drafted = [row["data"]["text"] for row in rows if row["type"] == "line.drafted"]
    assert [line.text for line in reveal.reveal(view.fold(records)).lines] == drafted != []
    assert report(records).format


@each("archive")
async def test_a_stored_archive_is_listed_and_resumed(sample, home):
    store, records = memory_store(home), read_log(sample).records
    placed(sample, store.archive.path(session := started_in(records).session))
    assert [each.last for each in await store.summaries(1)] == records[-1:]
    await store.resume(session)
    assert await store.log.read(session) == records


@each("export")
async def test_a_stored_export_comes_in_with_its_work_its_prompts_and_its_reveal(sample, home):
    store = memory_store(home)
    records = await store.read(await store.add(read_log(sample)))

    def attachments(lines):
        return [json.loads(line).get("attachments") for line in lines]

    stored = attachments(sample.read_text(encoding="utf-8").splitlines())
    assert lost(stored, attachments(export_lines(records, store.ports))) == []
    revealed = reveal.reveal(view.fold(records))
    assert [(claim.truth, claim.right) for claim in revealed.claims] == [("true", True), ("lie", False)]


@each("backup")
async def test_a_stored_backup_is_restored_whole_and_its_open_chat_goes_on(sample, home):
    store = memory_store(home)
    with sample.open("rb") as file:
        [open_chat] = (await restore(store, file, sample.name)).manifest.in_use
    with ZipFile(sample) as stored:
        for name in set(stored.namelist()) - {"backup.json"}:
            if name.startswith("sessions/"):
                assert len(await store.read(Path(name).stem)) == stored.read(name).count(b"\n")
            else:
                assert (home / name).read_bytes() == stored.read(name)
    assert load_cast(home)[0].id == "nagi"
    assert store.ports.library.has_pinned(started_in(await store.read(open_chat)).work.digest)
    async with open_studio(store) as studio:
        answer = await studio.sessions.ask(open_chat, NewMessage(text="猫を拾うとこ"), wait_s=None)
    assert (answer.outcome, {line.speaker for line in answer.lines}) == ("answered", {"ナギ"})


@each("script")
def test_a_stored_script_keeps_its_sections_and_steps(sample):
    opened = script.parse_script(sample.read_text(encoding="utf-8"), ["ナギ"])
    assert [(section.heading, section.minutes) for section in opened.sections] == [("はじめに", 2), ("灯台の話", None)]
    assert [(step.speaker, step.fixed or step.point) for step in opened.steps] == [
        (None, ("こんばんは。", "はじめます。")),
        ("ナギ", ("ようこそ。",)),
        (None, "灯台の光り方。一つずつ違う"),
        (None, "好きな港"),
    ]


@each("settings")
def test_stored_settings_are_read(sample, home):
    placed(sample, home / "sonna.toml")
    assert (settings.load(settings.Core).retention_days, settings.load(Access).origins) == (
        30,
        ("https://example.com",),
    )
    assert settings.given()["OPENAI_BASE_URL"] == "http://127.0.0.1:8080/v1"


@each("dictionary")
def test_a_stored_dictionary_is_read(sample):
    assert read_dictionary(sample) == {"灯台守": "トウダイモリ"}


@each("scenario")
def test_a_stored_scenario_keeps_its_steps_and_expectations(sample):
    opened = load_scenario(sample)
    assert ([step.say for step in opened.steps], [each.max_lines for each in opened.expect]) == (["こんばんは"], [2])
