"""A chat in the terminal, typed or piped."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress

from rich.console import Console
from rich.text import Text

from sonna.cli import stdin, terminal
from sonna.cli.installing import installed_for_a_chat
from sonna.errors import Mistake
from sonna.events.messages import MAX_MESSAGE_CHARS
from sonna.events.reveal.reveal import REVEAL_WORD
from sonna.events.sessions import Guess
from sonna.gateway import guessing
from sonna.gateway.replies import SessionInfo
from sonna.gateway.requests import NewMessage, NewSession
from sonna.gateway.sessions import Sessions
from sonna.models.client import Models
from sonna.models.explanations import explain_outages
from sonna.models.local import readiness
from sonna.models.local.catalogue import is_local
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.models.trial import try_model
from sonna.runtime import tracing
from sonna.settings import Core, load
from sonna.wiring import services
from sonna.wiring.attach import attached
from sonna.wiring.studio import open_studio

_GUESSES: dict[str, Guess] = {"t": "true", "ｔ": "true", "l": "lie", "ｌ": "lie"}
_TEXT_SERVICES = [name for name in services.DECIDERS if name != "tts"]


async def chat(wanted: NewSession, resume: str | None, *, as_json: bool) -> None:
    core = load(Core)
    async with attached(core) as store, AsyncExitStack() as stack:
        if wanted.work is not None and resume is None:
            store.ports.library.get(wanted.work)
        notes = terminal.console(stderr=True)
        for server in installed_for_a_chat():
            stack.enter_context(server)
        if is_local(writer := load(ModelSettings).writer):
            notes.print(f"{writer}: {readiness.describe(writer)}", style="dim")
        elif (trial := await try_model(redis=store.ports.redis, on_loading=notes.print)).verdict == "wrong_key":
            raise Mistake(str(trial))
        elif trial.mend:
            notes.print(f"sonna: {trial}")
        async with open_studio(store, warm=_TEXT_SERVICES) as studio:
            sessions = studio.sessions
            info = await sessions.info(resume or (await sessions.start(wanted)).id)
            if resume and wanted.work not in (None, info.work):
                raise Mistake(f"session {resume} is about {info.work}, not {wanted.work}: name that work")
            out = None if as_json else terminal.console()
            notes.print(f"session {info.id}", style="dim")
            if await _converse(sessions, info, out, notes):
                reveal = await sessions.reveal(info.id)
                print(reveal.model_dump_json()) if out is None else terminal.print_reveal(reveal, out)
            else:
                notes.print(f"\n続きはこちらから: sonna chat {info.work} --resume {info.id}")
        await store.archive_idle()
    tracing.flush()


async def _converse(sessions: Sessions, info: SessionInfo, out: Console | None, notes: Console) -> bool:
    """Whether the reveal comes next. A viewer at a terminal may leave instead, to rewatch first."""
    typed = sys.stdin.isatty()
    if typed and not info.open:
        return True
    (out or notes).print(terminal.plain(info.notice or ""), style="dim")
    if typed:
        notes.print(
            terminal.plain(f"たとえば: {' / '.join(scene.title for scene in info.suggestions[:3])}"), style="dim"
        )
        notes.print(f"「{REVEAL_WORD}」で終わります。Ctrl-D で中断して、あとから続けられます。", style="dim")
    lines, explained = _input_lines(), set[str]()
    while True:
        if typed:
            notes.print("あなた  ", style="cyan", end="")
        if (entry := await anext(lines, None)) is None:
            return not typed
        number, text = entry
        if text == REVEAL_WORD:
            break
        if len(text) > MAX_MESSAGE_CHARS:
            mistake = f"line {number} has {len(text):,} characters, and the limit is {MAX_MESSAGE_CHARS:,}: shorten it"
            if not typed:
                raise Mistake(f"{mistake}, and go on with --resume {info.id}")
            notes.print(mistake)
            continue
        if out and not typed:
            out.print(Text.assemble(("あなた  ", "cyan"), terminal.plain(text)))
        await _exchange(sessions, info.id, text, out)
        for outage in await explain_outages(Models(sessions.ports.redis), info.writer, OFFLINE):
            if outage.kind not in explained:
                explained.add(outage.kind)
                notes.print(terminal.plain(outage.text + outage.mend), style="yellow")
    if typed:
        await _take_guesses(sessions, info.id, lines, notes)
    return True


async def _exchange(sessions: Sessions, session: str, text: str, out: Console | None) -> None:
    posted = await sessions.post(session, NewMessage(text=text), collected=True)
    speaker = None
    async for line in sessions.collect(session, posted.id):
        if out:
            name = Text(terminal.plain(line.speaker), "bold")
            out.print(
                Text.assemble(name if line.speaker != speaker else " " * name.cell_len, "  ", terminal.plain(line.text))
            )
        speaker = line.speaker


async def _take_guesses(
    sessions: Sessions, session: str, lines: AsyncIterator[tuple[int, str]], notes: Console
) -> None:
    claims = [claim for claim in (await guessing.checklist(sessions, session)).claims if claim.guess is None]
    if claims:
        notes.print("\n予想をどうぞ。t: 本当、l: 嘘、s: とばす、q: 答えを見る", style="dim")
    for claim in claims:
        notes.print(terminal.plain(f"{claim.speaker}「{claim.text}」 "), end="")
        _, key = await anext(lines, (0, "q"))
        if key.lower() in ("q", "ｑ"):
            return
        await guessing.guess(sessions, session, {claim.id: _GUESSES.get(key.lower())})


async def _input_lines() -> AsyncIterator[tuple[int, str]]:
    """Standard input, read on a thread that neither blocks the services nor keeps the process alive."""
    loop, source = asyncio.get_running_loop(), stdin.lines()

    def read_one(result: asyncio.Future[tuple[int, str] | None]) -> None:
        with suppress(RuntimeError):
            try:
                loop.call_soon_threadsafe(result.set_result, next(source, None))
            except Mistake as mistake:
                loop.call_soon_threadsafe(result.set_exception, mistake)

    while True:
        result: asyncio.Future[tuple[int, str] | None] = loop.create_future()
        threading.Thread(target=read_one, args=(result,), daemon=True).start()
        if (entry := await asyncio.shield(result)) is None:
            return
        yield entry
