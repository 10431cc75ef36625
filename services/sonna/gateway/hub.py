"""What every route is handed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from sonna.gateway.frontends.speech import Narrator
from sonna.gateway.histories import Histories
from sonna.gateway.login import Login
from sonna.gateway.preparations import Preparations
from sonna.gateway.sessions import Sessions
from sonna.gateway.settings import Access
from sonna.models.local.installing import Installer


@dataclass(frozen=True)
class Hub:
    sessions: Sessions
    access: Access
    absent: Callable[[], Awaitable[Sequence[str]]]
    """The services of which no replica is running. It raises `Unavailable` while Redis is down."""
    narrator: Narrator
    login: Login = field(default_factory=Login)
    histories: Histories = field(default_factory=Histories)
    installer: Installer = field(default_factory=Installer)
    preparations: Preparations = field(default_factory=Preparations)


async def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


async def _sessions_of(connection: HTTPConnection) -> Sessions:
    return (await hub_of(connection)).sessions


TheHub = Annotated[Hub, Depends(hub_of)]
TheSessions = Annotated[Sessions, Depends(_sessions_of)]
