"""Whether the gateway's settings hold together."""

from sonna.cli.checks import Finding
from sonna.gateway.settings import Access, Limits
from sonna.runtime.service import Ports
from sonna.settings import addresses, load, withheld_keys


async def check(ports: Ports) -> list[Finding]:
    access = load(Access)
    load(Limits)
    reach = "a token is set, and asked for on every address" if access.token else "no token, so loopback only"
    if access.token and access.public:
        reach += f"; visitors may start {access.public_chats_per_day} chats a day without it"
    odd = [origin for origin in access.origins if origin not in ("*", "null") and "://" not in origin]
    mend = "write SONNA_ORIGINS with schemes, as in https://example.com"
    return [
        Finding("access", True, reach),
        *(Finding("access", False, f"{each} is no origin", mend) for each in odd),
        *(Finding("access", False, reason, addresses.MEND) for reason in withheld_keys()),
    ]
