"""llama.cpp's server: the one on `PATH` if it is new enough, else conda-forge's build for this machine's GPU or CPU."""

import re
import shutil
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

from sonna.models.local.problems import Problem
from sonna.runtime import programs

OLDEST_BUILD = 8637
"""The first that runs every model of the catalogue."""
_NAME = "llama-server"


def llama_server() -> Path:
    if (found := shutil.which(_NAME)) and _is_new_enough(found):
        return Path(found).absolute()
    try:
        return programs.fetch(_NAME, f"llama.cpp>={OLDEST_BUILD}")
    except programs.NotInstallable as failure:
        mend = f"check the network and the disk, or install llama.cpp b{OLDEST_BUILD} or later"
        raise Problem("program", f"{failure}: {mend}") from None


@cache
def _is_new_enough(program: str) -> bool:
    """conda-forge's builds all call themselves version 1, so the newest option that Sonna passes is looked for too."""
    with suppress(OSError, subprocess.SubprocessError):
        build = re.search(r"version: (\d{3,})", _said(program, "--version"))
        return (not build or int(build[1]) >= OLDEST_BUILD) and "--reasoning [" in _said(program, "--help")
    return False


def _said(program: str, option: str) -> str:
    return subprocess.check_output([program, option], stderr=subprocess.STDOUT, timeout=60, errors="replace")
