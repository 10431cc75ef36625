"""Trains the reranker's adapter, and writes it. That takes over an hour on two cores.

python -m benchmarks.answers.reranker [FOLDER]

It needs `./run setup-extractor` and `../shared/data`. A few stories are kept from the adapter: the mix of its scores
and the network's is fitted on those, and the figures are for those. FOLDER keeps the added works between runs.
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.numpy import save_file

from benchmarks.answers import fit
from benchmarks.answers.adapter import Adapter, Lesson, loss_of, teach
from benchmarks.answers.cases import is_shipped
from benchmarks.answers.examples import story_of
from benchmarks.answers.fit import Packed
from sonna.search.reranker.encoder import ADAPTER, Encoder
from sonna.search.reranker.rescoring import chances_of, columns, rows_of, worth_reading
from sonna.search.suppositions import DENIAL
from sonna.search.wordvectors import Floats

KEPT_OUT = ("urus", "ja10", "tosh", "sero")
_WITHIN_REACH = 12
"""A right sentence that the network ranks lower than this is not taught."""
_TEMPTING = 0.15
"""Where the work is silent, only a message that the network gives such a chance teaches anything."""

Rated = tuple[Packed, Floats]
"""With the scores of a network that did not learn from its story."""


def _is_usual(example: Packed) -> bool:
    return example.origin == "chat" and not is_shipped(example.case["work"])


def _lesson(example: Packed, scores: Floats, random: Random) -> Lesson | None:
    """The network's likeliest few sentences, with a right one among them if there is one. Most go to what is usual."""
    owners, right = example.lesson.inputs.sentence_of, example.lesson.right
    chances, is_right = chances_of(owners, scores), np.bincount(owners, right) > 0
    order = np.argsort(-chances)[:_WITHIN_REACH].tolist()
    if not is_right[order].any():
        if is_right.any() or chances.sum() < _TEMPTING or random.random() > (0.8 if example.origin == "chat" else 0.5):
            return None
        read = order[:2]
    else:
        is_made_up, asks = example.origin in ("fact", "quiz"), _is_usual(example) and DENIAL not in example.spans
        read = order[: 2 if is_made_up else 5 if asks else 3]
        read[-1] = read[-1] if is_right[read].any() else next(at for at in order if is_right[at])
    rows = np.concatenate(rows_of(owners, read))
    return Lesson([example.pairs[at] for at in read], scores[rows], right[rows])


def trained(rated: Sequence[Rated]) -> Adapter:
    """One pass over all, and another over the usual."""
    random, lessons = Random(0), []
    for own in (rated, [each for each in rated if _is_usual(each[0])]):
        lessons += filter(None, (_lesson(*each, random) for each in random.sample(own, len(own))))
    adapter, count = Adapter().share_memory(), os.cpu_count() or 1
    workers = [torch.multiprocessing.Process(target=teach, args=(adapter, lessons[at::count])) for at in range(count)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
        if worker.exitcode:
            sys.exit(f"A training process ended with status {worker.exitcode}, and nothing was written.")
    return adapter


def read(encoder: Encoder, example: Packed, scores: Floats) -> Floats:
    owners = example.lesson.inputs.sentence_of
    sentences = worth_reading(owners, scores)
    if not sentences:
        return columns(scores, np.zeros(0, np.int64), np.zeros(0, np.float32))
    readings = encoder.scores([example.pairs[at] for at in sentences])
    return columns(scores, np.concatenate(rows_of(owners, sentences)), readings)


def mix(given: Sequence[Rated]) -> Floats:
    """By maximum likelihood: the columns' weights for questions, and for suppositions."""
    weights = torch.tensor([[1.0, 0, 0.5, 0, 1]] * 2, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = (torch.from_numpy(own) @ weights[int(DENIAL in each.spans)] for each, own in given)
        rights = (torch.from_numpy(each.lesson.right > 0) for each, _ in given)
        total = torch.stack(list(map(loss_of, scores, rights))).mean()
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach().numpy()


def finish(stored: dict[str, np.ndarray], kept_out: Sequence[Rated]) -> None:
    encoder = Encoder(stored)
    given = [(each, read(encoder, each, scores)) for each, scores in kept_out]
    weights = mix(given)
    save_file(stored | {"mix": weights}, ADAPTER)
    print("The network alone:")
    fit.report([each for each in kept_out if each[0].origin in fit.ASKED])
    print("With the reranker:")
    fit.report([(each, own @ weights[int(DENIAL in each.spans)]) for each, own in given if each.origin in fit.ASKED])


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as folder:
        given = fit.gathered(Path(sys.argv[1] if sys.argv[1:] else folder), with_pairs=True)
    rated = [each for each in fit.cross_validated(given) if each[0].pairs]
    kept_out = [each for each in rated if story_of(each[0].case["work"]) in KEPT_OUT]
    adapter = trained([each for each in rated if story_of(each[0].case["work"]) not in KEPT_OUT])
    finish(adapter.stored(), kept_out)


if __name__ == "__main__":
    main()
