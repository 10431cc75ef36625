"""XLM-R's tokenizer, less the long words of other languages, which would take 45 MB."""

import re
import threading
from functools import cache
from itertools import accumulate

from sentencepiece import SentencePieceProcessor

from sonna.search.reranker.files import PIECES, folder

BEGINNING, SEPARATOR, _UNKNOWN = 0, 2, 3
_KEPT = re.compile("▁?(.?|[!-~]{2,4})|.*[\u3000-\u9fff].*")
_lock = threading.Lock()


@cache
def _load() -> tuple[SentencePieceProcessor, list[int]]:
    """With XLM-R's number for each piece, which is one above SentencePiece's."""
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    whole = ModelProto.FromString((folder() / PIECES).read_bytes())
    kept = [at for at, each in enumerate(whole.pieces) if each.type != each.NORMAL or _KEPT.fullmatch(each.piece)]
    pieces = (whole.pieces[at] for at in kept)
    model = ModelProto(pieces=pieces, trainer_spec=whole.trainer_spec, normalizer_spec=whole.normalizer_spec)
    return SentencePieceProcessor(model_proto=model.SerializeToString()), [_UNKNOWN, *(at + 1 for at in kept[1:])]


def tokens_of(text: str) -> tuple[list[int], list[int]]:
    """Their numbers, and the letter before which each ends."""
    with _lock:
        tokenizer, numbers = _load()
    pieces = tokenizer.encode(text.encode(errors="replace").decode(), out_type=str)
    # The first piece opens with a space that the text lacks.
    return [numbers[tokenizer.piece_to_id(each)] for each in pieces], [end - 1 for end in accumulate(map(len, pieces))]
