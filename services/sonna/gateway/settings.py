"""Who may call the gateway, and how much."""

import hmac
import ipaddress

from pydantic import Field, SecretStr, field_validator

from sonna.settings import Section


class Access(Section):
    token: SecretStr | None = None
    """The operator's bearer token. Required to listen beyond loopback or behind a proxy; then asked for everywhere."""
    origins: tuple[str, ...] = ()
    """Web origins that are allowed besides those on loopback. Their hosts are accepted in `Host` as well."""
    public: bool = False
    """Lets visitors with no token start chats, within the four limits below. A day ends at 00:00 UTC."""
    public_chats_per_address: int = Field(default=10, gt=0)
    """How many chats visitors from one address may start in a day."""
    public_chats_per_day: int = Field(default=100, gt=0)
    """How many chats all visitors together may start in a day."""
    public_messages_per_address: int = Field(default=100, gt=0)
    """How many messages visitors from one address may send in a day."""
    public_messages_per_day: int = Field(default=1000, gt=0)
    """How many messages all visitors together may send in a day."""
    proxies: tuple[str, ...] = ()
    """The addresses or networks of the proxies whose `X-Forwarded-For` gives a visitor's address, or `*` for any."""

    @field_validator("proxies")
    @classmethod
    def _are_networks(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return proxies if proxies == ("*",) else tuple(str(ipaddress.ip_network(each)) for each in proxies)
        except ValueError:
            raise ValueError("write addresses or networks, as in 127.0.0.1, 10.0.0.0/8, or * alone") from None

    def signature(self, text: str) -> str:
        """A digest that only the holder of the operator's token can make."""
        key = self.token.get_secret_value() if self.token else ""
        return hmac.digest(key.encode(errors="replace"), text.encode(errors="replace"), "sha256").hex()[:32]


class Limits(Section):
    max_body_bytes: int = Field(default=512 * 1024, gt=0)
    """Of a request, other than the upload of a work."""
    max_messages_per_s: float = Field(default=200, gt=0)
    """In one session at one gateway, averaged over five seconds."""
    max_waiting_messages: int = Field(default=1000, gt=0)
    """Unanswered messages in a chat, where none expires."""
    max_sessions: int = Field(default=100_000, gt=0)
    """In Redis at once, in the partitions that a gateway serves. Archived ones do not count."""
    max_listeners: int = Field(default=100, gt=0)
    """Open streams on one session at one gateway."""
    max_speech_requests: int = Field(default=16, gt=0)
    """Requests to `/v1/audio/speech` that one gateway has taken and not yet answered."""
