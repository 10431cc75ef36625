import json

import pytest

from harness.commands import sonna
from sonna.cast.channels.channel import Channel, Setup, changed, read_setup, setup_text
from sonna.cast.channels.files import ChannelFiles
from sonna.errors import Mistake, NotFound

CLEAN = """name: 夜のお茶会
source:
  platform: twitch
  target: night_owl
work:
script_file: tea-time
planned_minutes: 90
blocked_words: [888, no]
voices:
  shiori: {speed: 1.2}
"""


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "channel.yaml").write_bytes(text.encode(encoding))
    return read_setup(path)


def test_words_stay_as_written_and_a_shipped_script_is_named_by_its_id(tmp_path):
    setup = read(tmp_path, CLEAN)
    assert (setup.blocked_words, setup.work, "# 夜のお茶会" in setup.script) == (("888", "no"), None, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932"])
def test_a_file_as_people_save_it_is_the_same_set_up(tmp_path, encoding):
    typed = CLEAN.replace("\n", "\r\n").replace("90", "９０").replace("  ", "　").replace("1.2", "１．２")
    assert read(tmp_path, typed.replace("name: ", "name："), encoding) == read(tmp_path, CLEAN)


def test_a_printed_set_up_reads_back_as_itself(tmp_path):
    setup = changed(read(tmp_path, CLEAN), voice=False, platform_delay_s=0)
    assert read(tmp_path, setup_text(setup)) == setup


def test_a_mistake_is_named_with_its_line(tmp_path):
    with pytest.raises(Mistake, match="line 4: target: this names no Twitch channel"):
        read(tmp_path, CLEAN.replace("night_owl", "夜"))


def test_a_damaged_or_later_file_is_named_and_hides_no_other_channel(home):
    files = ChannelFiles(home)
    files.put(Channel(id="fine", token="t", setup=Setup()))
    (home / "channels" / "cut.json").write_text("[" * 100_000)
    (home / "channels" / "later.json").write_text(json.dumps({"format": 2}))
    channels, (cut, later) = files.all()
    assert [channel.id for channel in channels] == ["fine"]
    assert ("cut.json is damaged" in cut, "upgrade Sonna" in later) == (True, True)
    with pytest.raises(NotFound):
        files.get("../channels/fine")


def test_the_commands_keep_a_channel_without_sonna_running():
    stage = sonna("channels", "save", "night", "--platform", "youtube", "--block", "草").stdout
    assert sonna("channels", "save", "night", "--block", "竹").stdout == stage
    assert "- 草\n- 竹" in sonna("channels", "show", "night").stdout
    session = sonna("channels", "start", "night", "youtu.be/abcDEF123_-").stdout.strip()
    assert sonna("channels", "list").stdout == f"night  {session}  youtube\n"


def test_tabs_and_the_spaces_of_a_pasted_page_are_spaces(tmp_path):
    assert read(tmp_path, CLEAN.replace("  ", "\t").replace(": ", ":\u00a0")) == read(tmp_path, CLEAN)
