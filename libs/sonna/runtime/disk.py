"""Whether a disk is full. The keeper imports this, so it uses the standard library alone."""

import errno
import tempfile
from pathlib import Path

_PROBE_BYTES = 1024 * 1024


def is_full(folder: Path) -> bool:
    """It tries a write, since the free space that a file system reports leaves a user's quota out."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_PROBE_BYTES))
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False
