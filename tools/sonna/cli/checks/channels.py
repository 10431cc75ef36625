"""Whether a show could start on each channel, and its comment source has what it needs."""

from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.runtime.service import Ports
from sonna.settings import load


async def check(ports: Ports) -> list[Finding]:
    from sonna.cast.channels.files import ChannelFiles
    from sonna.connectors.settings import ConnectorSettings
    from sonna.gateway.channels import try_setup

    settings, (channels, problems) = load(ConnectorSettings), ChannelFiles(ports.home).all()
    findings = [Finding("channels", False, problem) for problem in problems]
    for channel in channels:
        try:
            try_setup(channel, ports)
        except Mistake as mistake:
            findings.append(Finding("channels", False, f"{channel.id}: {mistake}", "save the channel again"))
        if (source := channel.setup.source) and source.platform == "youtube" and settings.youtube_api_key is None:
            findings.append(
                Finding("channels", False, f"{channel.id} reads YouTube without a key", "set YOUTUBE_API_KEY")
            )
    findings = findings or [Finding("channels", True, ", ".join(each.id for each in channels) or "none is saved")]
    sources = [each.setup.source for each in channels if each.setup.source]
    addresses = {source.target or settings.onecomme_url for source in sources if source.platform == "onecomme"}
    return findings + [await _onecomme(address) for address in sorted(addresses)]


async def _onecomme(address: str) -> Finding:
    from sonna.connectors.items import Interrupted
    from sonna.connectors.onecomme import subscribed

    try:
        async with subscribed(address):
            return Finding("onecomme", True, f"{address} answers")
    except Interrupted as interruption:
        cause, _, mend = str(interruption).rpartition(": ")
        return Finding("onecomme", False, cause, mend)
