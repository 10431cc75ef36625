"""How many more truths than lies have been told in each way, so that no place, lead or ending marks either.

This is a trial's minimisation: each new claim goes where it evens the count.
"""

from collections import Counter
from collections.abc import Sequence

from sonna.persona.brief import Exchange

_LEAD_CHARS, _ENDING_CHARS = 2, 4
_WEIGHTS = {"true": 1, "lie": -1}


class Balance:
    def __init__(self, history: Sequence[Exchange]) -> None:
        self.places = Counter[int]()
        """By a line's place in its turn, from 0."""
        self._sentences: list[tuple[str, int]] = []
        for past in history:
            for entry in (each for each in past.claims if each.line in past.line_ids):
                weight = _WEIGHTS.get(entry.claim.truth, 0)
                self.places[past.line_ids.index(entry.line)] += weight
                self._sentences.append((entry.sentence, weight))

    def of_lead(self, lead: str) -> int:
        """Leads that begin alike count as one."""
        return sum(weight for sentence, weight in self._sentences if lead and sentence.startswith(lead[:_LEAD_CHARS]))

    def of_ending(self, line: str) -> int:
        return sum(weight for sentence, weight in self._sentences if sentence.endswith(line[-_ENDING_CHARS:]))
