"""Scripts in files."""

from pathlib import Path
from typing import Any

from sonna.cast.scripts.script import SHIPPED, parse_script
from sonna.errors import Mistake
from sonna.japanese.files import read_text
from sonna.japanese.forms import MAX_BYTES, Misplaced


def shipped_scripts() -> dict[str, str]:
    return {path.stem: read_text(path) for path in sorted(SHIPPED.glob("*.md"))}


def read_script(name: str, folder: Path = Path()) -> str:
    """The text of a script's file, or of a shipped script with this id."""
    shipped = None if (folder / name).exists() else shipped_scripts().get(name)
    script = shipped or read_text(folder / name, MAX_BYTES)
    parse_script(script)
    return script


def with_script(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A form's values, with the text of its `script_file` as its `script`."""
    rest = {key: value for key, value in data.items() if key != "script_file"}
    key, script, file = "script", data.get("script"), data.get("script_file")
    try:
        if file:
            key = "script_file"
            if script or not isinstance(file, str):
                raise Mistake("give either script, or one file's name as script_file")
            return rest | {"script": read_script(file, folder)}
        if script and isinstance(script, str):
            parse_script(script)
    except Mistake as mistake:
        raise Misplaced((key,), str(mistake)) from None
    return rest
