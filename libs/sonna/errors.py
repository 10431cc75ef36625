"""The errors that a user can mend. Every other exception is a defect of Sonna's."""

from collections.abc import Sequence

from pydantic import ValidationError


class Mistake(Exception):
    """Bad input. The message is one line that names the cause and the mend: exit status 2, or a 4xx."""

    def __init__(
        self, message: str, *, choices: Sequence[str] = (), code: str | None = None, about: str | int = ""
    ) -> None:
        """`choices` are values that the message names, for a page to offer in place of the one that was given.

        `code` names the cause, which the gateway's explanations.yaml has in Japanese. `about` fills that sentence's
        blank, as a file's name or a line's number does.
        """
        super().__init__(message)
        self.choices = tuple(choices)
        self.code = code
        self.about = about


class Invalid(Mistake):
    """Fields that are not valid."""

    def __init__(self, error: ValidationError) -> None:
        super().__init__(explain(error))
        self.problems = error.errors(include_input=False)


class NotFound(Mistake):
    """A work, session, channel or file that does not exist."""


class Conflict(Mistake):
    """A request that the present state refuses, such as a message after the reveal."""


class TooLarge(Mistake):
    """Input past a stated limit."""


class TooMany(Mistake):
    """Requests past a stated limit. The same one may succeed after `retry_after_s`."""

    def __init__(self, message: str, retry_after_s: int = 1, *, code: str | None = None, about: int | str = "") -> None:
        super().__init__(message, code=code, about=about)
        self.retry_after_s = retry_after_s


class Unavailable(Mistake):
    """A server that Sonna needs is down or full. Trying again, with the same idempotency key, is safe."""


def explain(error: ValidationError, limit: int = 3) -> str:
    """A validation error as one line, each problem with its place. It never quotes the input, which may be a key."""
    problems = [
        f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}".removeprefix(": ").replace("Value error, ", "")
        for problem in error.errors(include_input=False)
    ]
    more = f"; and {len(problems) - limit} more" if len(problems) > limit else ""
    return "; ".join(problems[:limit]) + more
