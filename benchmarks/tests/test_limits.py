import numpy as np

from benchmarks.limits import fit
from sonna.director.limits.reading import WEIGHTS


def test_the_shipped_weights_were_fitted_to_the_examples_as_they_are():
    with np.load(WEIGHTS) as saved:
        assert saved["digest"] == fit.digest(), "run python -m benchmarks.limits.fit"
