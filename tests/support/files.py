from contextlib import suppress


def holding(home, text):
    """The folders of `home` in which any file has this text."""
    found = set()
    for path in home.rglob("*"):
        with suppress(OSError):
            if text.encode() in path.read_bytes():
                found.add(path.relative_to(home).parts[0])
    return found
