"""Pictures that are uploaded, or that come with a card. They lie in `SONNA_HOME/cast/pictures` under their digests."""

import hashlib
import io
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from sonna.errors import Mistake, TooLarge
from sonna.storage import write_atomically

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 40_000_000
LONGEST_SIDE = 2048
"""A larger still picture is scaled down to it."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def read_picture(data: bytes, name: str) -> Image.Image:
    """Decoded in full, so that a file which is cut short is refused here and not shown as half a picture."""
    too_large = TooLarge(f"{name} has more than {MAX_PIXELS:,} pixels: scale it down", code="too_many_pixels")
    try:
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if not is_a_picture(data):
            raise Mistake(f"{name} is no PNG, JPEG, WebP or GIF: save it as one", code="not_a_picture") from None
        raise _broken(name) from None
    except (OSError, SyntaxError, ValueError):
        raise _broken(name) from None
    return picture


def is_a_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")) or data[8:12] == b"WEBP"


def store_picture(home: Path, picture: Image.Image) -> str:
    """Gives its name, for `pictures`. Visitors can fetch it, so it keeps no metadata: no card, no location."""
    file = io.BytesIO()
    if getattr(picture, "is_animated", False) and picture.format != "MPO":
        _save_frames(picture, file)
    else:
        still = ImageOps.exif_transpose(picture).convert("RGBA")
        still.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        still.save(file, "WEBP", quality=92)
    name = f"pictures/{hashlib.sha256(file.getvalue()).hexdigest()[:16]}.webp"
    write_atomically(home / "cast" / name, file.getvalue())
    return name


def _save_frames(picture: Image.Image, file: io.BytesIO) -> None:
    frames = range(getattr(picture, "n_frames", 1))
    if len(frames) * picture.width * picture.height > 2 * MAX_PIXELS:
        raise TooLarge("the animation has too many frames for its size: shorten it", code="too_many_pixels")
    try:
        durations = []
        for frame in frames:
            picture.seek(frame)
            picture.load()
            durations.append(round(picture.info.get("duration", 100)))
        picture.save(file, "WEBP", save_all=True, duration=durations, quality=92, background=(0, 0, 0, 0))
    except (OSError, SyntaxError, ValueError, EOFError):
        raise _broken("the animation") from None


def _broken(name: str) -> Mistake:
    return Mistake(f"{name} is a damaged picture, or is cut short: download or export it again", code="broken_picture")
