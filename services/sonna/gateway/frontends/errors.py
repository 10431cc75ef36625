"""Problems that also have the `error` member which OpenAI's clients show."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from sonna.gateway import problems


class OpenAIRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handler(request: Request) -> Response:
            try:
                return await handle(request)
            except problems.EXPECTED as error:
                return _for_openai(problems.problem_for(error))

        return handler


def _for_openai(plain: Response) -> Response:
    """OpenAI answers an invalid body with 400, and its clients would try a 409 twice more."""
    status = 400 if plain.status_code == 422 else plain.status_code
    problem = problems.Problem.model_validate_json(bytes(plain.body))
    detail = problem.detail
    body = problems.described(status, detail, problem.detail_ja).model_dump(exclude_none=True) | {
        "error": error_member(status, detail)
    }
    headers = {name: value for name, value in plain.headers.items() if name != "content-length"}
    return JSONResponse(body, status, headers | ({"x-should-retry": "false"} if status == 409 else {}))


def error_member(status: int, detail: str) -> dict[str, str | None]:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    return {"message": detail, "type": kind, "param": None, "code": HTTPStatus(status).name.lower()}
