"""A process that loads the language models once, and forks a `sonna` command for each line on its standard input.

A replica so starts in a fraction of a second instead of ten. When standard input closes, every child is killed.
"""

import gc
import importlib
import json
import os
import signal
import sys
import traceback
from pathlib import Path


def _load() -> None:
    """Starts no thread, since none would survive a fork."""
    from sonna.cli.main import build_app
    from sonna.japanese.morphemes import morphemes
    from sonna.japanese.parsing import language
    from sonna.search import cache
    from sonna.tts.jtalk import library
    from sonna.wiring import services

    build_app()
    services.all_rules()
    effects = (f"sonna.{name}.effects" for name in services.EFFECTS)
    for module in ("sonna.wiring.serving", "sonna.gateway.app", "sonna.runtime.inbox", "qdrant_edge", *effects):
        importlib.import_module(module)
    language()
    morphemes("準備ができました")
    cache.warm()
    library()
    gc.collect()
    gc.freeze()


def _become(arguments: list[str], environment: dict[str, str], output: str) -> int:
    from sonna.cli.main import main

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
    os.chdir(Path(output).parent)
    os.environ.update(environment)
    sys.argv = ["sonna", *arguments]
    try:
        main()
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else 1
    except BaseException:
        traceback.print_exc()
    return 1


def serve() -> None:
    """Takes `{"fork": …}` and answers with a pid, or `{"status": pid}` and answers with its exit status or null."""
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if "--cold" not in sys.argv:
        _load()
    for line in sys.stdin:
        request = json.loads(line)
        if "status" in request:
            pid, status = os.waitpid(request["status"], os.WNOHANG)
            print(json.dumps(os.waitstatus_to_exitcode(status) if pid else None), file=answers)
        elif pid := os.fork():
            print(pid, file=answers)
        else:
            answers.close()
            os._exit(_become(**request["fork"]))
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    serve()
