"""Whether the disk has room, and every archive and pinned work is whole. A pin that can be made again, is."""

from contextlib import suppress

from sonna.cli.checks import Finding
from sonna.errors import Mistake, NotFound
from sonna.runtime import aof, disk, embedded
from sonna.runtime.archive import Archive
from sonna.runtime.service import Ports
from sonna.storage import DiskFull


async def check(ports: Ports) -> list[Finding]:
    archive, findings = Archive(ports.home), []
    if disk.is_full(ports.home):
        findings.append(Finding("storage", False, str(DiskFull(ports.home))))
    for session in (sessions := sorted(archive.ids())):
        try:
            with suppress(NotFound):
                archive.records(session)
        except Mistake as damage:
            findings.append(Finding("storage", False, str(damage)))
    digests = {*ports.library.pin_ages_s(), *(each.digest for each in archive.origins() if each.digest)}
    for digest in sorted(digests):
        try:
            if ports.library.mend_pin(digest):
                findings.append(Finding("storage", True, f"the pinned work {digest} was damaged, and is made again"))
        except Mistake as damage:
            findings.append(Finding("storage", False, str(damage)))
    if all(finding.ok for finding in findings):
        findings.append(Finding("storage", True, f"{len(sessions)} archives and {len(digests)} pinned works are whole"))
    kept = "{} is Redis's file from before a torn write was cut off, and can be deleted".format
    return findings + [Finding("storage", True, kept(copy)) for copy in aof.copies(embedded.folder_in(ports.home))]
