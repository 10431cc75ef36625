"""Errors as `application/problem+json` (RFC 9457)."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from sonna.errors import Conflict, Mistake, NotFound, TooLarge, TooMany, Unavailable
from sonna.gateway import explanations
from sonna.works.work import Frozen

MEDIA_TYPE = "application/problem+json"
DEFECT = "this is a defect in Sonna: the gateway's log has the details"
EXPECTED = (Mistake, HTTPException, RequestValidationError)
"""The errors that are no defect of Sonna's."""

_STATUS: dict[type[Mistake], int] = {NotFound: 404, Conflict: 409, TooLarge: 413, TooMany: 429, Unavailable: 503}


class Problem(Frozen):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """One line that names the cause and the mend."""
    detail_ja: str
    """The same in Japanese, for a page to show."""
    choices: Sequence[str] | None = None
    """Values to try instead, such as the titles that are close to one that was not found."""
    code: str | None = None
    """Names the cause where the status does not, such as `not_japanese`."""


_CONTENT = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "A client's mistake. 429 comes with `Retry-After`.", "content": _CONTENT},
    503: {"description": "Redis is down or full, or a service is not running.", "content": _CONTENT},
}


def described(status: int, detail: str, detail_ja: str | None = None) -> Problem:
    detail, detail_ja = (
        text.encode(errors="replace").decode() for text in (detail, detail_ja or explanations.of_status(status))
    )
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, detail_ja=detail_ja)


def of_mistake(mistake: Mistake, status: int | None = None) -> Problem:
    status = status or status_of(mistake)
    plain = described(status, str(mistake), explanations.of_mistake(mistake, status))
    return plain.model_copy(update={"choices": mistake.choices or None, "code": mistake.code})


def response(problem: Problem, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(problem.model_dump(exclude_none=True), problem.status, headers, media_type=MEDIA_TYPE)


def status_of(mistake: Mistake) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(mistake, kind)), 400)


def problem_for(error: Exception) -> JSONResponse:
    match error:
        case Mistake():
            wait_s = error.retry_after_s if isinstance(error, TooMany) else 2 if isinstance(error, Unavailable) else 0
            return response(of_mistake(error), {"Retry-After": str(wait_s)} if wait_s else None)
        case HTTPException():
            return response(described(error.status_code, error.detail), error.headers)
        case RequestValidationError():
            return response(_invalid(error))
    return response(described(500, DEFECT))


def _invalid(error: RequestValidationError) -> Problem:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return described(400, f"the body is broken JSON, at character {first['loc'][-1]}: {first['ctx']['error']}")
    if isinstance(first.get("input"), bytes):
        return described(415, "the body must be JSON: send it with Content-Type: application/json")
    causes = (
        f"{'.'.join(map(str, each['loc'][1:] or each['loc']))[:200]}: {each['msg']}" for each in error.errors()[:3]
    )
    return described(422, "; ".join(causes).replace("Value error, ", ""), explanations.of_invalid(error.errors()))


def install(app: FastAPI) -> None:
    async def on_error(request: Request, error: Exception) -> JSONResponse:
        return problem_for(error)

    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, on_error)
