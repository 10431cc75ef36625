"""The `sonna` command as a user runs it."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

SONNA = Path(sys.executable).with_name("sonna")


def sonna(*arguments, stdin="", **options):
    return subprocess.run([SONNA, *arguments], input=stdin, capture_output=True, text=True, check=False, **options)


class Up:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().rpartition(" ")[2].strip()
        assert self.url.startswith("http://"), "sonna up did not start"

    def kill_everything(self):
        family = [psutil.Process(self.process.pid)]
        for each in family + family[0].children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                each.kill()


@contextmanager
def sonna_up():
    with subprocess.Popen([SONNA, "up", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Up(process)
        finally:
            process.terminate()
