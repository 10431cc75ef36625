"""`sonna channels`."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from sonna.gateway.channels import Channels

T = TypeVar("T")
Id = Annotated[str, typer.Argument(metavar="ID", help="A channel's id: a-z, 0-9 and -.")]
Minutes = Annotated[float | None, typer.Option(help="The planned length.")]


def register(app: typer.Typer) -> None:
    channels = typer.Typer(help="Keep a streamer's set-up, and start shows on it.", no_args_is_help=True)
    channels.command("list")(list_channels)
    for command in (save, show, start, end, delete):
        channels.command()(command)
    app.add_typer(channels, name="channels")


def list_channels() -> None:
    """One channel a line: id, the session that is on air, comment source and name."""
    from sonna.cli.terminal import plain

    async def listing(channels: "Channels") -> None:
        found, problems = channels.files.all()
        for each in found:
            session = await channels.on_air(each) or "off air"
            print(plain(f"{each.id}  {session}  {each.setup.source or 'no source'}  {each.setup.name}".rstrip()))
        for problem in problems:
            print(plain(problem), file=sys.stderr)

    _with_channels(listing)


def save(
    channel: Id,
    file: Annotated[Path | None, typer.Argument(help="A whole set-up in YAML, as `show` prints it.")] = None,
    name: str | None = None,
    platform: Annotated[str | None, typer.Option(help="youtube, twitch or onecomme.")] = None,
    target: Annotated[str | None, typer.Option(help="The stream's or channel's address on that platform.")] = None,
    work: Annotated[str | None, typer.Option(help="A work's id, for the characters to lie about.")] = None,
    script: Annotated[str | None, typer.Option(help="A Markdown file, or tea-time for the one that ships.")] = None,
    minutes: Minutes = None,
    delay: Annotated[float | None, typer.Option(help="Seconds by which the audience's picture lags.")] = None,
    engine: Annotated[str | None, typer.Option(help="openjtalk, voicevox, aivisspeech or gemini.")] = None,
    cast: Annotated[list[str] | None, typer.Option(help="A character's id. Repeat it for each.")] = None,
    block: Annotated[list[str] | None, typer.Option(help="A blocked word to add. Repeat it for each.")] = None,
) -> None:
    """Make a channel, or change what the options name, and print its stage's path. An empty value clears one."""
    from contextlib import suppress

    from sonna.cast.channels.channel import Setup, changed, read_setup
    from sonna.cast.channels.files import ChannelFiles
    from sonna.cast.scripts.files import read_script
    from sonna.errors import NotFound
    from sonna.settings import Core, load

    setup = read_setup(file) if file else Setup()
    if file is None:
        with suppress(NotFound):
            setup = ChannelFiles(load(Core).home).get(channel).setup
    source = setup.source.model_dump() if setup.source and platform in (None, setup.source.platform) else {}
    source |= {key: value for key, value in (("platform", platform), ("target", target)) if value is not None}
    setup = changed(
        setup,
        name=name,
        source="" if platform == "" else source,
        work=work,
        script=script and read_script(script),
        planned_minutes=minutes,
        platform_delay_s=delay,
        voice_engine=engine,
        cast=cast and [each for each in cast if each],
        blocked_words=block and list(dict.fromkeys([*setup.blocked_words, *block])),
    )
    print(_with_channels(lambda channels: channels.save(channel, setup)).stage)


def show(channel: Id) -> None:
    """Print a channel's set-up as YAML, to edit and save again. Its stage's path goes to standard error."""
    from sonna.cast.channels.channel import setup_text
    from sonna.cast.channels.files import ChannelFiles
    from sonna.settings import Core, load

    found = ChannelFiles(load(Core).home).get(channel)
    print(setup_text(found.setup), end="")
    print(f"stage: {found.stage}", file=sys.stderr)


def start(
    channel: Id,
    target: Annotated[str | None, typer.Argument(help="Today's stream, instead of the channel's own.")] = None,
    minutes: Minutes = None,
    replace: Annotated[bool, typer.Option("--replace", help="End the show that is still on.")] = False,
) -> None:
    """Start a show, and print its session's id. A running Sonna feeds it from the channel's comment source."""
    from pydantic import ValidationError

    from sonna.errors import Mistake, explain
    from sonna.gateway.channels import NewShow

    try:
        wanted = NewShow(target=target, planned_minutes=minutes, replace=replace)
    except ValidationError as error:
        raise Mistake(explain(error)) from None
    print(_with_channels(lambda channels: channels.start_show(channel, wanted), advise=True).id)


def end(channel: Id) -> None:
    """End the show, which opens its reveal on the stage, and print its session's id."""
    print(_with_channels(lambda channels: channels.end_show(channel)))


def delete(channel: Id) -> None:
    """Delete a channel, and with it its token. Its past shows stay."""
    _with_channels(lambda channels: channels.delete(channel))
    print(f"deleted {channel}")


def _with_channels(work: Callable[["Channels"], Awaitable[T]], *, advise: bool = False) -> T:
    import asyncio

    from sonna.gateway.channels import Channels
    from sonna.runtime import presence
    from sonna.settings import Core, load
    from sonna.wiring.studio import at_the_gateway

    async def attach_and_work() -> T:
        async with at_the_gateway(load(Core)) as sessions:
            result = await work(Channels(sessions))
            if advise and await presence.absent(sessions.ports.redis, ["gateway"]):
                print("Sonna is not running: the show begins once `sonna up` does", file=sys.stderr)
            return result

    return asyncio.run(attach_and_work())
