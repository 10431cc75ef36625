"""What a client is told about a session."""

from sonna.cast.voices import BUILT_IN_CREDIT
from sonna.gateway import feed, opening
from sonna.gateway.replies import CastMember, SessionInfo
from sonna.gateway.view import View
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports


async def info(aggregate: Aggregate, view: View, ports: Ports) -> SessionInfo:
    started, talk, work = view.started, view.game.talk, view.started.work
    return SessionInfo(
        id=aggregate.session,
        work=work.id if work else None,
        title=work.title if work else None,
        up_to=talk.limit.up_to if talk.limit else None,
        limit=talk.limit,
        mode=started.mode,
        voice=talk.voice,
        cast=[CastMember(id=member.id, name=member.name, role=member.role) for member in started.cast],
        writer=started.writing.model,
        open=view.open,
        started_at=talk.started_at,
        seq=aggregate.seq,
        channel=started.channel,
        notice=feed.notice(started),
        credits=[BUILT_IN_CREDIT] if talk.voice and started.voice_engine == "openjtalk" else [],
        suggestions=await offload(opening.suggestions, started, talk.limit, ports),
        fault=talk.fault.service if talk.fault else None,
    )
