"""Settings, from the environment, then `.env`, then `sonna.toml`. Each part of Sonna declares its own `Section`.

pydantic-settings does not fit: it reads files in one fixed encoding, and merges its sources without keeping where each
value came from, which `addresses` must know.
"""

import io
import logging
import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, ValidationInfo, field_validator

from sonna.errors import Conflict, Mistake
from sonna.japanese.files import read_bytes, read_text
from sonna.settings import addresses
from sonna.storage import write_atomically

FORMAT = 1
FILES = ("sonna.toml", ".env")
MAX_FILE_BYTES = 1024 * 1024
_PREFIXES = ("SONNA_", "GEMINI_", "GOOGLE_GEMINI_", "OPENAI_", "OTEL_", "YOUTUBE_")
_BEARING = (*_PREFIXES, "HOME", "XDG_")
_SECRET_NAME = re.compile(r"_(KEY|TOKEN|SECRET|PASSWORD|HEADERS)$")


class Section(BaseModel):
    """A group of settings.

    The field `wiki_url` is `SONNA_WIKI_URL` in the environment and `wiki_url` in `sonna.toml`. A field with an
    alias, such as `GEMINI_API_KEY`, goes by that name instead. A list may be given as comma-separated text.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, use_attribute_docstrings=True)


S = TypeVar("S", bound=Section)


def variable(section: type[Section], field: str) -> str:
    return section.model_fields[field].alias or f"SONNA_{field.upper()}"


class _Loaded(NamedTuple):
    section: Any
    home: Path
    sources: object


_loaded: dict[type[Section], _Loaded] = {}


def load(section: type[S]) -> S:
    """`section` as it is set now. It is parsed again only when the environment or a file has changed.

    A bad value is a `Mistake` that names its variable, and never shows the value.
    """
    known = _loaded.get(section)
    if known is None or known.sources != _sources(known.home):
        home = _home(_files_in(Path()))
        sources = _sources(home)
        known = _loaded[section] = _Loaded(_parse(section), home, sources)
    return cast(S, known.section)


def last_loaded(section: type[S]) -> S | None:
    return cast(S, known.section) if (known := _loaded.get(section)) else None


def forget_outdated() -> None:
    """After this, `last_loaded` gives nothing that a file has changed since, or that a file cannot be read for."""
    loaded, now = dict(_loaded), {}
    for home in {known.home for known in loaded.values()}:
        with suppress(Mistake):
            now[home] = _sources(home)
    for section, known in loaded.items():
        if known.sources != now.get(known.home):
            _loaded.pop(section, None)


def _sources(home: Path) -> object:
    """Files are compared by content, since two writes can share a time and a size."""
    files = [path.is_file() and read_bytes(path, MAX_FILE_BYTES) for path in _files_of(home)]
    return {name: os.environ[name] for name in os.environ if name.startswith(_BEARING)}, Path.cwd(), files


@cache
def _files_of(home: Path) -> list[Path]:
    return [folder / name for folder in (home, Path()) for name in FILES]


def _parse(section: type[S]) -> S:
    settings, withheld = _usable()
    values: dict[str, Any] = {}
    for name, field in section.model_fields.items():
        if reason := withheld.get(variable(section, name)):
            _warn_once(reason)
        value = settings.get(variable(section, name))
        if isinstance(value, str):
            value = value.strip()
            if "Path" not in str(field.annotation) and not value.lower().endswith(".gguf"):
                value = unicodedata.normalize("NFKC", value)
            if value and str(field.annotation).startswith("tuple"):
                value = [item.strip() for item in value.replace("、", ",").split(",") if item.strip()]
        if value not in (None, ""):
            values[field.alias or name] = value
    try:
        return section.model_validate(values)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        place = str(problem["loc"][0]) if problem["loc"] else "settings"
        name = variable(section, place) if place in section.model_fields else place
        raise Mistake(
            f"{name} is not valid: {problem['msg'].removeprefix('Value error, ')}", code="bad_setting", about=name
        ) from None


def require_savable(name: str) -> None:
    """Refuses a variable that is set where it wins over the `.env` in `SONNA_HOME`."""
    _, folder, environment = _layers()
    if folder.get(name) or name in environment:
        raise Conflict(
            f"{name} is set in the environment, or in a file in the working folder: change it there",
            code="set_elsewhere",
            about=name,
        )


def save(name: str, word: str | None) -> None:
    """Sets or removes a variable in the `.env` in `SONNA_HOME`, which only its owner can read. Other lines are kept.

    A key is saved with the address that is configured now.
    """
    require_savable(name)
    path = load(Core).home / ".env"
    changes = {name: word}
    if name in addresses.ADDRESSES:
        changes[addresses.saved_for(name)] = word and addresses.address_of(name, given())
    bindings = parse_stream(io.StringIO(read_text(path, MAX_FILE_BYTES) if path.is_file() else ""))
    kept = "".join(binding.original.string for binding in bindings if binding.key not in changes).splitlines()
    added = [f"{key}={_quoted(value)}" for key, value in changes.items() if value]
    try:
        write_atomically(path, "\n".join([*kept, *added, ""]).encode())
    except OSError as error:
        raise Mistake(
            f"{path} cannot be written ({error.strerror}): check SONNA_HOME and its free space", code="cannot_write"
        ) from None
    forget_outdated()


def _quoted(value: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'" if re.search(r"[\s'\"#]", value) else value


def is_secret(name: str, value: object) -> bool:
    """Whether a setting is a key or a token, or an address that holds one."""
    return bool(_SECRET_NAME.search(name) or (name.endswith(("_URL", "_ENDPOINT")) and re.search("[@?]", str(value))))


def cache_folder() -> Path:
    """Where downloads and fitted classifiers go. Deleting it loses nothing."""
    return platformdirs.user_cache_path("sonna")


def _default_home() -> Path:
    return platformdirs.user_data_path("sonna")


def given() -> dict[str, Any]:
    """Every setting by its variable's name, but for the saved keys that would go to another address."""
    return _usable()[0]


def withheld_keys() -> list[str]:
    """A line for each key that `given` leaves out."""
    return list(_usable()[1].values())


def _usable() -> tuple[dict[str, Any], dict[str, str]]:
    saved, folder, environment = _layers()
    withheld = addresses.misdirected(saved, folder, environment)
    return {name: value for name, value in (saved | folder | environment).items() if name not in withheld}, withheld


def _layers() -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """The files in `SONNA_HOME`, those in the working folder, and the environment. Each wins over the one before."""
    folder, environment = _files_in(Path()), {name: value for name, value in os.environ.items() if value}
    home = _home(folder)
    return _files_in(home), {} if home.resolve() == Path().resolve() else folder, environment


def _home(folder: dict[str, Any]) -> Path:
    return Path(os.environ.get("SONNA_HOME") or folder.get("SONNA_HOME") or _default_home()).expanduser()


@cache
def _warn_once(reason: str) -> None:
    logging.getLogger(__name__).warning("%s: %s", reason, addresses.MEND)


def given_to_sonna() -> dict[str, Any]:
    """Sonna's own variables, whether or not they are used."""
    saved, folder, environment = _layers()
    found = {name: value for name, value in (saved | folder | environment).items() if name.startswith(_PREFIXES)}
    # A key of `sonna.toml` is given both with the prefix and without.
    twins = {f"SONNA_{name}" for name in found}
    return {name: value for name, value in found.items() if name not in twins}


def _files_in(folder: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if (path := folder / "sonna.toml").is_file():
        try:
            table = tomllib.loads(read_text(path, MAX_FILE_BYTES))
        except tomllib.TOMLDecodeError as error:
            raise Mistake(f"{path} is not valid TOML: {error}", code="bad_setting", about=path.name) from None
        if table.pop("format", FORMAT) != FORMAT:
            raise Mistake(f"{path} has a format that this Sonna does not know: upgrade Sonna", code="newer_format")
        for key, value in table.items():
            values[key.upper()] = values[f"SONNA_{key.upper()}"] = value
    if (path := folder / ".env").is_file():
        text = read_text(path, MAX_FILE_BYTES)
        values |= {name: value for name, value in dotenv_values(stream=io.StringIO(text)).items() if value}
    return values


def _range_of(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


class Core(Section):
    home: Path = Field(default_factory=_default_home)
    """Logs, archives, added works and audio. Default: `sonna` in the user's data folder."""
    redis_url: SecretStr | None = None
    """A Redis or Valkey server, or one node of a cluster, to use instead of the embedded server."""
    partitions: int = Field(default=1, ge=1, le=1024)
    """How many partitions sessions are spread over. The same in every process; it may grow, never shrink."""
    served_partitions: str | None = Field(default=None, pattern=r"^[0-9]{1,4}(-[0-9]{1,4})?$")
    """The partitions that this process works for, counted from 0: `3`, or `4-7`. By default all of them."""
    idle_s: float = Field(default=600, gt=0)
    """How long a session may be idle before it moves from Redis to the archive. It can still be resumed."""
    retention_days: float | None = Field(default=None, gt=0)
    """Archived sessions are deleted when they were last used this long ago. By default they are kept."""

    @property
    def served(self) -> range:
        return _range_of(self.served_partitions) if self.served_partitions else range(self.partitions)

    @field_validator("served_partitions", mode="before")
    @classmethod
    def _as_text(cls, served: object) -> object:
        return str(served) if isinstance(served, int) else served

    @field_validator("served_partitions")
    @classmethod
    def _among_the_partitions(cls, served: str | None, info: ValidationInfo) -> str | None:
        count = info.data.get("partitions", 1)
        if served and not ((wanted := _range_of(served)) and wanted.stop <= count):
            raise ValueError(f"give a range within 0-{count - 1}, or raise SONNA_PARTITIONS")
        return served

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()
