"""Whether Sonna can answer, and its metrics."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from sonna.errors import Unavailable
from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import ANYONE, OPERATOR
from sonna.works.work import Frozen

router = APIRouter(tags=["operations"])


class Health(Frozen):
    status: str = "ok"
    voice: bool
    """Whether a TTS service is running. Text sessions need none."""


@router.get("/healthz", dependencies=[ANYONE])
async def health(hub: TheHub) -> Health:
    """200 once a message can be answered."""
    absent = await hub.absent()
    if needed := [service for service in absent if service != "tts"]:
        raise Unavailable(
            f"no replica of {', '.join(needed)} is running: start each with `sonna run SERVICE`",
            code="service_down",
            about=", ".join(needed),
        )
    return Health(voice=not absent)


@router.get(
    "/metrics", dependencies=[OPERATOR], response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
async def metrics() -> Response:
    """Operator: this process's metrics, for Prometheus."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
