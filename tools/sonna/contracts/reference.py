"""The page that lists every setting."""

import importlib
from pathlib import Path

from pydantic.fields import FieldInfo

import sonna
from sonna.settings import Section, variable

_HEAD = """# Settings

Every setting is optional. Sonna reads the environment, then `.env`, then `sonna.toml`, first in the working folder and
then in `SONNA_HOME`. In `sonna.toml`, `SONNA_WIKI_URL` is written `wiki_url`, and `format = 1` names the file's
version. A list may be given as comma-separated text. The standard `OTEL_*` variables are read in the same way.

`./run contracts` generates this page from the code.
"""


def sections() -> list[type[Section]]:
    for root in map(Path, sonna.__path__):
        for path in root.rglob("*.py"):
            if path != Path(__file__) and "(Section):" in path.read_text(encoding="utf-8"):
                parts = path.relative_to(root).with_suffix("").parts
                importlib.import_module(".".join(["sonna", *parts]).removesuffix(".__init__"))
    found = [section for section in Section.__subclasses__() if section.__module__.startswith("sonna.")]
    return sorted(
        found, key=lambda section: (section.__module__ != Section.__module__, section.__module__, section.__name__)
    )


def settings_page() -> str:
    rows = [
        f"| `{variable(section, name)}` | {_default(field)} | {' '.join((field.description or '').split())} |"
        for section in sections()
        for name, field in section.model_fields.items()
    ]
    return "\n".join([_HEAD, "| Variable | Default | Meaning |", "|---|---|---|", *rows, ""])


def _default(field: FieldInfo) -> str:
    if field.default_factory is not None or field.default in (None, "", ()):
        return ""
    if isinstance(field.default, tuple):
        return f"`{','.join(field.default)}`"
    return f"`{str(field.default).lower() if isinstance(field.default, bool) else field.default}`"
