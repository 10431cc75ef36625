"""What can stand between a local model and its first answer."""

from typing import Literal

from sonna.errors import Unavailable

Code = Literal["hub_unreachable", "hub_refused", "disk_full", "memory", "damaged", "missing", "program", "server"]


class Problem(Unavailable):
    """Its message is one line for the operator. A page words it in Japanese by its `code`."""

    code: Code

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message, code=code)


def size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
