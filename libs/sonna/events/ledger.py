"""The ledger: the session's claims that were heard, or are on their way to being heard."""

from dataclasses import dataclass, field

from sonna.claims.model import Claim
from sonna.events.scenes import SceneRef
from sonna.events.viewers import HeardLie


@dataclass(slots=True, eq=False)
class Entry:
    claim: Claim
    line: str
    turn: str
    speaker: str
    scene: SceneRef | None
    private_to: str | None
    sentence: str = ""
    """The claim's line. Once that is settled, as much of it as was heard."""
    heard: bool = False
    number: int | None = None
    """Its number in the doubt game: public claims count from 1 as they are first heard."""
    keys: list[tuple[str, str]] = field(init=False, repr=False)
    """The claim's, which every later claim is compared with."""

    def __post_init__(self) -> None:
        self.keys = self.claim.keys


@dataclass(slots=True)
class Ledger:
    entries: dict[str, Entry] = field(default_factory=dict)
    """By claim id, oldest first."""
    by_subject: dict[str, dict[str, Entry]] = field(default_factory=dict)
    """As `entries`, for each subject, without the repeats of a claim that was heard."""
    by_key: dict[tuple[str, str], dict[str, Entry]] = field(default_factory=dict)
    """As `by_subject`, under each of a claim's `keys`."""
    numbered: list[Entry] = field(default_factory=list)
    """What the audience guesses at: heard in public, and each said once."""
    unheard: dict[str, Entry] = field(default_factory=dict)
    """By claim id, those that a late report may yet bring back."""
    earlier: dict[str, Entry] = field(default_factory=dict)
    """By claim id, lies from other sessions. They bind, but are guessed at and revealed only if told again here."""

    def add(self, entry: Entry) -> None:
        self.entries[entry.claim.id] = entry
        if not self._already_heard(entry):
            self.by_subject.setdefault(entry.claim.subject, {})[entry.claim.id] = entry
            for key in entry.keys:
                self.by_key.setdefault(key, {})[entry.claim.id] = entry

    def take_over(self, lie: HeardLie, viewer: str) -> None:
        """The entry has no turn, and its claim's id stands for its line."""
        name, private_to = lie.claim.id, viewer if lie.private else None
        entry = self.earlier[name] = Entry(lie.claim, name, "", lie.speaker, lie.scene, private_to, lie.sentence, True)
        for key in entry.keys:
            self.by_key.setdefault(key, {})[name] = entry

    def settle(self, claim_id: str, sentence: str, *, heard: bool) -> None:
        """A claim that was never heard binds nothing. One that proves to have been heard binds again, as the newest."""
        entry = self.entries.get(claim_id) or self.unheard[claim_id]
        entry.sentence = sentence
        if entry.heard:
            return
        if not heard:
            self.unheard[claim_id] = entry
            self.remove(claim_id)
            return
        if self.unheard.pop(claim_id, None):
            self.add(entry)
        entry.heard = True
        if entry.private_to is not None:
            return
        if first := self._already_heard(entry):
            entry.number = first.number
        else:
            self.numbered.append(entry)
            entry.number = len(self.numbered)

    def remove(self, claim_id: str) -> None:
        if entry := self.entries.pop(claim_id, None):
            self.by_subject.get(entry.claim.subject, {}).pop(claim_id, None)
            for key in entry.keys:
                self.by_key.get(key, {}).pop(claim_id, None)

    def revise(self, claim: Claim) -> None:
        """An entry keeps its place and its number, so only what leaves its keys alone may differ."""
        if entry := self.entries.get(claim.id) or self.unheard.get(claim.id):
            entry.claim = claim

    def about(self, subject: str) -> list[Entry]:
        return list(self.by_subject.get(subject, {}).values())

    def bearing_on(self, claim: Claim) -> list[Entry]:
        """The only entries that `claim` can contradict or repeat."""
        return list({id_: entry for key in claim.keys for id_, entry in self.by_key.get(key, {}).items()}.values())

    def _already_heard(self, entry: Entry) -> Entry | None:
        first = self.entries.get(entry.claim.repeats or "")
        return first if first and first.number is not None else None
