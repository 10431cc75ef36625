"""Times Sonna beside Pipecat and the plain way. Exits 1 when a figure falls short, and 2 when the run is spoilt."""

import argparse
import asyncio
import dataclasses
import json
import os
import platform
import sys
from pathlib import Path
from statistics import median

from benchmarks.tempo import serving, show, speaking
from benchmarks.tempo.figures import Findings, Spoilt, p95

_PARTS = (speaking.voice, speaking.instant, show.show, serving.crowd, serving.long, serving.start)
PARTS = {part.__name__: part for part in _PARTS}


def _show(name: str, findings: Findings) -> None:
    print(f"\n{name}", *(f"  {figure}" for figure in findings.figures), sep="\n")
    for label, samples in findings.samples_ms.items():
        print(f"    {label:36} median {median(samples):7,.1f} ms   p95 {p95(samples):7,.1f} ms   n = {len(samples)}")
    sys.stdout.flush()


def _as_json(findings: Findings) -> dict[str, object]:
    figures = [dataclasses.asdict(figure) | {"met": figure.met} for figure in findings.figures]
    return {"figures": figures, "samples_ms": findings.samples_ms}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--json", action="store_true", help="print every figure and sample as JSON")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave Sonna's logs here, for sonna report")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}: choose among {', '.join(PARTS)}")
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}. Load average {os.getloadavg()[0]:.1f}: other work spoils the figures.", file=sys.stderr)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    found = {}
    for name in options.parts or PARTS:
        try:
            found[name] = asyncio.run(PARTS[name](options.keep and options.keep.resolve() / f"{name}.jsonl"))
        except Spoilt as spoilt:
            print(f"{name} could not be measured: {spoilt}", file=sys.stderr)
            return 2
        if not options.json:
            _show(name, found[name])
    if options.json:
        print(json.dumps({"machine": machine, "parts": {name: _as_json(each) for name, each in found.items()}}))
    return 0 if all(figure.met for findings in found.values() for figure in findings.figures) else 1


if __name__ == "__main__":
    sys.exit(main())
