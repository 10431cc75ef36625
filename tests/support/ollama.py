"""A real Ollama from conda-forge on a port of its own, with one model, whose loading a test can hold up."""

import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import httpx2
import psutil

from sonna.runtime.programs import fetch

MODEL = "tiny:latest"


class Ollama:
    def __init__(self, process, url):
        self.url, self._process = url, psutil.Process(process.pid)

    @contextmanager
    def loading_slowly(self):
        """The process that loads the model stands still until the block ends. Gives those that were started."""
        held, ending = [], threading.Event()

        def hold():
            while not ending.wait(0.005):
                for child in self._process.children():
                    with suppress(psutil.Error):
                        if child not in held and "--model" in child.cmdline():
                            child.suspend()
                            held.append(child)

        holding = threading.Thread(target=hold)
        holding.start()
        try:
            yield held
        finally:
            ending.set()
            holding.join()
            for child in held:
                with suppress(psutil.Error):
                    child.resume()


@contextmanager
def running_ollama(folder, gguf):
    program, log = fetch("ollama", "ollama * cpu*"), folder / "ollama.log"
    with socket.create_server(("127.0.0.1", 0)) as free:
        url = f"http://127.0.0.1:{free.getsockname()[1]}"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    (folder / "Modelfile").write_text(f"FROM {gguf}\nPARAMETER num_thread 1\n")
    with (
        log.open("wb") as output,
        subprocess.Popen([program, "serve"], env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            while process.poll() is None and not _answers(url):
                time.sleep(0.05)
            subprocess.run([program, "create", MODEL], cwd=folder, env=environment, check=True, capture_output=True)
            yield Ollama(process, url)
        finally:
            process.terminate()


def _answers(url):
    try:
        return httpx2.get(url, timeout=60).is_success
    except httpx2.TransportError:
        return False
