"""How `sonna up --open` logs a browser in. Its command line is open to every local user, so no token goes there."""

import hmac
import secrets
from datetime import datetime, timedelta

from sonna.gateway.opening import digest
from sonna.runtime.clock import now

LIFE = timedelta(minutes=1)


class Login:
    """One code at a time, which only this process knows."""

    def __init__(self) -> None:
        self._issued: tuple[str, datetime] | None = None

    def issue(self) -> str:
        code = secrets.token_urlsafe(24)
        self._issued = digest(code), now() + LIFE
        return code

    def redeem(self, code: str) -> bool:
        """True once, and only within the code's life."""
        if self._issued is None or not hmac.compare_digest(digest(code), self._issued[0]):
            return False
        (_, expiry), self._issued = self._issued, None
        return now() < expiry
