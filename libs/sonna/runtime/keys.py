"""The log's keys. All those of one partition share a hash tag, so one script can touch them on a cluster."""

FORMAT = 1


def _key(partition: int, name: str) -> str:
    return f"sonna:v{FORMAT}:{{p{partition}}}:{name}"


def log(partition: int, session: str) -> str:
    """A stream of records, whose entry ids are `0-SEQ`."""
    return _key(partition, f"log:{session}")


def sessions(partition: int) -> str:
    """The sessions in Redis, scored by when each may be archived."""
    return _key(partition, "sessions")


def used(partition: int) -> str:
    """The sessions in Redis, scored by the time of each one's last record."""
    return _key(partition, "used")


def staged(partition: int, writer: str) -> str:
    """A long log while one writer fills it, before it becomes a session's."""
    return _key(partition, f"staged:{writer}")


def grown(partition: int) -> str:
    """A capped stream of new lengths, which every process reads."""
    return _key(partition, "grown")


def timers(partition: int, service: str) -> str:
    """Sessions, scored by when the service must reconcile each."""
    return _key(partition, f"timers:{service}")


def lease(partition: int, session: str, name: str) -> str:
    """When an attempt at a job was last known to be running. It expires."""
    return _key(partition, f"lease:{session}:{name}")


def inbox(partition: int, service: str) -> str:
    """A capped stream of sessions to reconcile now, which the service's replicas share."""
    return _key(partition, f"inbox:{service}")


def bookmark(digest: str) -> str:
    """The place in a session that a stateless client's history stands for. It expires."""
    return f"sonna:v{FORMAT}:bookmark:{digest}"


def visitors(day: str) -> str:
    """A hash of the chats and messages that visitors have used on one day. It expires."""
    return f"sonna:v{FORMAT}:visitors:{day}"


def presence(partition: int) -> str:
    """Services, scored by when each counts as gone from the partition."""
    return _key(partition, "presence")


def connectors(session: str) -> str:
    """A hash of the state of each connector that feeds the session."""
    return f"sonna:v{FORMAT}:connectors:{session}"


def feeder(session: str) -> str:
    """The lease of the one gateway that feeds a channel's show."""
    return f"sonna:v{FORMAT}:feeder:{session}"
