import os
from pathlib import Path

import pytest

from sonna.contracts.reference import sections
from sonna.errors import Mistake
from sonna.gateway.settings import Access, Limits
from sonna.models.settings import ModelSettings
from sonna.settings import addresses, given, load, save, variable, withheld_keys


def test_the_environment_wins_over_dotenv_over_toml_over_the_home_folder(home, monkeypatch):
    home.mkdir()
    for path, text, expected in (
        (home / "sonna.toml", "max_sessions = 1", 1),
        (Path("sonna.toml"), "format = 1\nmax_sessions = 2", 2),
        (Path(".env"), "SONNA_MAX_SESSIONS=3", 3),
    ):
        path.write_text(text)
        assert load(Limits).max_sessions == expected
    monkeypatch.setenv("SONNA_MAX_SESSIONS", "４")
    assert load(Limits).max_sessions == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_a_file_is_read_however_it_was_saved(encoding):
    Path(".env").write_bytes(
        "# 設定です\r\n\r\nSONNA_ORIGINS=https://a.example、https://b.example\r\n".encode(encoding)
    )
    assert load(Access).origins == ("https://a.example", "https://b.example")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('max_sessions = "hunter2"', "SONNA_MAX_SESSIONS is not valid"),
        ("max_sessions =", "TOML"),
        ("format = 2", "upgrade"),
    ],
)
def test_a_mistake_names_its_place_and_never_the_value(text, cause):
    Path("sonna.toml").write_text(text)
    with pytest.raises(Mistake, match=cause) as refusal:
        load(Limits)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "address"), [(key, each) for key, variables in addresses.ADDRESSES.items() for each in variables]
)
def test_a_working_folder_cannot_redirect_a_key_from_home(home, monkeypatch, key, address):
    home.mkdir()
    (home / ".env").write_text(f"{key}=secret\n{addresses.ADDRESSES[key][-1]}=http://127.0.0.1:1")
    Path(".env").write_text(f"{address}=http://127.0.0.1:1/")
    assert (given()[key], withheld_keys()) == ("secret", [])
    Path(".env").write_text(f"{address}=http://127.0.0.1:2")
    assert (key in given(), len(withheld_keys())) == (False, 1)
    monkeypatch.setenv(key, "its own")
    assert (given()[key], withheld_keys()) == ("its own", [])


@pytest.mark.parametrize("at_home", [False, True])
@pytest.mark.parametrize("saved_for", ["", "http://127.0.0.1:1"])
def test_a_key_that_sonna_saved_goes_nowhere_else_whatever_the_environment_says(home, monkeypatch, saved_for, at_home):
    home.mkdir()
    if at_home:
        monkeypatch.chdir(home)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", saved_for)
    save("GEMINI_API_KEY", "secret")
    for address in ("", "http://127.0.0.1:1", "http://127.0.0.1:2"):
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", address)
        assert (load(ModelSettings).gemini_api_key is not None) == (address == saved_for)


def test_every_key_has_an_address_that_it_is_bound_to():
    names = {variable(section, name): field for section in sections() for name, field in section.model_fields.items()}
    secrets = {name for name, field in names.items() if "SecretStr" in str(field.annotation)}
    assert secrets - addresses.ADDRESSES.keys() == {"SONNA_TOKEN", "SONNA_REDIS_URL"}
    assert all(addresses.ADDRESSES[key][0] in names for key in secrets & addresses.ADDRESSES.keys())


def test_settings_are_parsed_again_only_when_they_change(home, monkeypatch):
    home.mkdir()
    for number in (1, 2):
        (home / ".env").write_text(f"SONNA_MAX_SESSIONS={number}")
        os.utime(home / ".env", (0, 0))
        assert load(Limits).max_sessions == number
        assert load(Limits) is load(Limits)
    monkeypatch.setenv("SONNA_HOME", str(home / "another"))
    assert load(Limits) == Limits()
