"""Whether the configured wiki answers."""

from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.works.wiki.client import Wiki
from sonna.works.wiki.settings import WikiSettings

_PATIENCE_S = 5


async def check(ports: Ports) -> list[Finding]:
    settings = load(WikiSettings)
    if settings.wiki_url == "off":
        return [Finding("wiki", True, "off: works are added from files and URLs only")]
    brief = settings.model_copy(update={"wiki_timeout_s": min(settings.wiki_timeout_s, _PATIENCE_S)})
    async with Wiki(settings.wiki_url, brief, attempts=1) as wiki:
        try:
            await wiki.licence()
        except Mistake as mistake:
            cause = str(mistake).rpartition(": ")[0]
            return [Finding("wiki", False, cause, "set SONNA_WIKI_URL to the api.php of a wiki in reach, or to `off`")]
        return [Finding("wiki", True, f"{wiki.host} answers")]
