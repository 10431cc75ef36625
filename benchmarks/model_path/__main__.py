"""python -m benchmarks.model_path [PART ...]: exits 1 when a figure falls short. It needs `../shared/data`."""

import argparse
import logging
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.model_path import answers, chats, lines
from benchmarks.model_path.setting import Bench
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.service import Ports
from sonna.settings import load

PARTS = {"lines": lines.measure, "answers": answers.measure, "chats": chats.measure}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--configured", action="store_true", help="ask the configured models, not the recordings")
    parser.add_argument("--out", type=Path, help="a folder for missing prompts, their replies, and the chats' pictures")
    parser.add_argument("--verbose", action="store_true", help="print each miss, and the chats")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    if options.configured and load(ModelSettings).writer == OFFLINE:
        parser.error("no model is configured: set GEMINI_API_KEY or SONNA_MODEL")
    if not options.configured:
        logging.disable(logging.WARNING)
    out = options.out or Path(tempfile.gettempdir()) / "sonna-model-path"
    os.environ["SONNA_WIKI_URL"] = "off"
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Ports.at(Path(home)), options.configured, out, options.verbose)
        met = [PARTS[part](bench) for part in options.parts or PARTS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
