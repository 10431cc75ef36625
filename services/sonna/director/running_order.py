"""Who speaks next. Each cause offers a turn from some time on, and of those that are due, the first one is taken."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import islice, takewhile

from sonna.director import audience, closing, cues, quota
from sonna.director.limits.lines import lines
from sonna.director.opening import Offer
from sonna.director.state import RETAKE_WITHIN, Director, Item
from sonna.director.triage import is_waiting, rank
from sonna.events.conversation import Turn
from sonna.events.limits import LimitRead
from sonna.events.live.view import PATIENCE, character_named
from sonna.events.turns import Cause, Situation

GIFTS_IN_A_ROW = 2
SCRIPT_WAITS_TURNS = 5
"""However busy the chat, the script gets a turn after this many others."""
GREETING_WAITS_TURNS = 4
MAX_GREETED = 5
MAX_GUEST_CUES = 5
CROWDED = 10
"""With more comments waiting than this, the newest are answered first: the old ones have left the screen."""
SCRIPT_GAP = timedelta(seconds=2)
ANSWER_WAIT = timedelta(seconds=15)
"""How long the script leaves the audience to answer a question."""
REACTION_WAIT = timedelta(seconds=4)
SILENCE_GAPS_S = (20, 30, 45, 60)
MAX_SILENCES = 30
MAX_EMPTY_SILENCES = 3
MAX_BACKOFF_S = 60
READ_CHARS_PER_S = 8


def offers(state: Director) -> Iterator[Offer]:
    """In order of priority."""
    view = state.view
    if view.live and state.private and state.open_turn(private=True) is None:
        yield from _private(state)
    if view.paused or view.muted or (state.open_turn(private=False) if view.live else view.talk.open_turns):
        return
    until = closing.awaited_until(state)
    for offer in for_the_floor(state):
        yield offer._replace(due=max(offer.due, until)) if until else offer


def for_the_floor(state: Director) -> Iterator[Offer]:
    """What is to be said once nobody else is speaking, in order of priority."""
    return _in_show(state) if state.view.live else _in_chat(state)


def _in_chat(state: Director) -> Iterator[Offer]:
    yield from _cues(state)
    yield from _game(state)
    yield from _retake(state)
    if item := state.queue.get(next(iter(state.view.comments), "")):
        cause: Cause = "gift" if item.posted.gift else "greeting" if item.intent == "greeting" else "message"
        yield _offer(state, item.message.at, cause, [item])


def _in_show(state: Director) -> Iterator[Offer]:
    yield from _cues(state)
    yield from _retake(state)
    waiting = [item for item in state.queue.values() if not item.posted.private]
    if not (waiting and _in_a_row(state, lambda turn: turn.opened.cause == "gift") >= GIFTS_IN_A_ROW):
        yield from _gift(state)
    urgency = min(map(rank, waiting), default=2)
    urgent = urgency < 2
    others = _in_a_row(state, lambda turn: turn.opened.cause != "script")
    if waiting and not urgent and others >= SCRIPT_WAITS_TURNS:
        yield from _script(state, gap=timedelta())
    if not urgent and state.recent and state.recent[-1].opened.cause != "game":
        yield from _game(state)
    if waiting:
        yield _prepared_comment(state, urgency) or _comment(state, waiting)
    yield from _game(state)
    if clarification := list(_clarification(state)):
        yield from clarification
        return
    yield from _script(state, gap=SCRIPT_GAP)
    yield from _silence(state)


def _offer(state: Director, due: datetime, cause: Cause, items: list[Item], **fields: object) -> Offer:
    if cause in ("message", "greeting", "limit"):
        talk, read = state.view.talk, _about_the_limit(state, items[0])
        cause = "limit" if read else "message" if cause == "limit" else cause
        fields |= {"fixed": lines(read, talk.limit, state.view.host, len(talk.turns))} if read else {}
    return Offer(due, cause, items, fields)


def _about_the_limit(state: Director, item: Item) -> LimitRead | None:
    """Fixed lines answer a message about the limit, or about what lies beyond it."""
    if (
        item.limit
        and item.limit.asks_more
        and any(turn.closed and not turn.cancelled_at for turn in item.message.turns)
    ):
        return None
    return item.limit


def _in_a_row(state: Director, holds: Callable[[Turn], bool]) -> int:
    return sum(1 for _ in takewhile(holds, reversed(state.recent)))


def _backoff(misses: int) -> timedelta:
    return timedelta(seconds=min(2**misses, MAX_BACKOFF_S) if misses < PATIENCE else MAX_BACKOFF_S)


def _retake(state: Director) -> Iterator[Offer]:
    """An answer that was lost with its player, once a player has come."""
    came_at, live = state.player_came_at, state.view.live
    for item in state.lost_answers.values():
        turn = item.message.turns[-1]
        if came_at and closing.player_came_since(state, turn) and not (live and came_at > turn.at + RETAKE_WITHIN):
            together = [each for each in state.lost_answers.values() if each.message.turns[-1] is turn]
            yield _offer(state, came_at, turn.opened.cause, together)
            return


def _private(state: Director) -> Iterator[Offer]:
    for item in islice(state.private.values(), 1):
        yield _offer(state, item.message.at, "gift" if item.posted.gift else "message", [item])


def _cues(state: Director) -> Iterator[Offer]:
    """A card, or all that one guest has said since the last answer."""
    waiting = cues.waiting(state.view, "card", "guest")
    if not waiting:
        return
    first = waiting[0].posted
    same_guest = takewhile(lambda cue: (cue.posted.kind, cue.posted.name) == ("guest", first.name), waiting)
    taken = [cue.posted for cue in islice(same_guest, MAX_GUEST_CUES)] or [first]
    text, names = " ".join(cue.text.strip() for cue in taken), tuple(cue.cue for cue in taken)
    if first.kind == "card":
        yield _offer(state, waiting[0].at, "card", [], text=text, cues=names)
    else:
        yield _offer(state, waiting[0].at, "guest", [], text=text, cues=names, guest=first.name or "ゲスト")


def _game(state: Director) -> Iterator[Offer]:
    for cue in cues.waiting(state.view, "game")[-1:]:
        stale_at, text = cue.at + cues.GAME_FRESH, cue.posted.text.strip()
        yield _offer(state, cue.at, "game", [], text=text, cues=(cue.posted.cue,), fresh_until=stale_at)


def _gift(state: Director) -> Iterator[Offer]:
    """Owed gifts, oldest first. One whose thanks went unheard waits longer each time, and rests with the show."""
    for item in state.gifts.values():
        turns = item.message.turns
        if not turns:
            yield _offer(state, item.message.at, "gift", [item])
            return
        if item.id not in state.thanking and not _gives_up(state, turns):
            wait = _backoff(min(len(turns), max(1, state.view.misses)) if turns[-1].said else len(turns))
            if (lost := state.view.lost) and state.view.talk.lines[lost.line].turn in turns:
                # Its thanks may well have been heard.
                wait = timedelta(seconds=MAX_BACKOFF_S)
            yield _offer(state, _ended_at(turns[-1]) + wait, "gift", [item])


def _gives_up(state: Director, turns: list[Turn]) -> bool:
    """Until the next sign of life, that is: the gift stays owed."""
    tried_since = sum(turn.at >= state.stirred_at for turn in turns[-PATIENCE:])
    return state.view.resting or tried_since >= PATIENCE


def _ended_at(turn: Turn) -> datetime:
    return max([turn.cancelled_at or turn.at, *(line.settled_at for line in turn.said if line.settled_at)])


def _prepared_comment(state: Director, urgency: int) -> Offer | None:
    """A comment whose answer is prepared gives way only to a more urgent one, or a flood would waste every answer."""
    prepared = state.view.talk.prepared
    if prepared is None or prepared.opened.cause == "theory":
        return None
    items = [state.queue[name] for name in prepared.opened.reply_to if name in state.queue]
    keeps_its_place = items and urgency >= min(2, rank(items[0]))
    return _offer(state, items[0].message.at, prepared.opened.cause, items) if keeps_its_place else None


def _comment(state: Director, waiting: list[Item]) -> Offer:
    """Viewers who were just answered let the others go first."""
    served = {message.posted.viewer.id for turn in islice(reversed(state.recent), 3) for message in turn.messages}
    crowded = len(waiting) > CROWDED

    def order(item: Item) -> tuple[int, bool, int, int]:
        place = rank(item)
        lane = place if place < 2 else 3 if item.intent == "greeting" else 2
        repeat = item.posted.viewer.id in served
        return (lane, repeat, place, -item.message.seq) if crowded else (lane, repeat, 0, item.message.seq)

    best = min(waiting, key=order)
    greetings = [item for item in waiting if item.intent == "greeting" and is_waiting(item.message)]
    ungreeted = _in_a_row(state, lambda turn: turn.opened.cause != "greeting") >= GREETING_WAITS_TURNS
    passed_over = bool(greetings) and ungreeted and state.recent[-2].at > greetings[0].message.at
    if best.intent == "greeting" or (passed_over and rank(best) > 1):
        return _offer(state, greetings[0].message.at, "greeting", greetings[-MAX_GREETED:])
    return _offer(state, best.message.at, "message", [best])


def _unprompted_from(state: Director, gap: timedelta) -> datetime | None:
    """When the characters may speak of their own accord: not while text lies unread, and less often to nobody."""
    view = state.view
    in_text = not view.talk.started.voice
    if view.resting or (in_text and any(line.turn.visible_to(None) for line in view.talk.open_lines.values())):
        return None
    if in_text and state.recent and gap:
        gap += timedelta(seconds=len(state.recent[-1].heard_text) / READ_CHARS_PER_S)
    return state.quiet_since + (max(gap, _backoff(view.misses)) if view.misses else gap)


def _clarification(state: Director) -> Iterator[Offer]:
    turn = state.recent[-1] if state.recent else None
    if turn is None or turn.opened.cause == "reaction" or state.view.ended:
        return
    line = audience.puzzling_line(state.view, state.hall, turn)
    if line and (due := _unprompted_from(state, REACTION_WAIT)):
        yield _offer(state, due, "reaction", [], text=line.heard_text, speaker=turn.opened.speaker)


def _script(state: Director, gap: timedelta) -> Iterator[Offer]:
    view, last = state.view, state.last_step
    if state.stepping or view.position >= len(view.script.steps):
        return
    if (due := _unprompted_from(state, gap)) is None:
        return
    step = view.script.steps[view.position]
    section = view.script.sections[step.section]
    if last and (before := last.opened.script_step) is not None and before + 1 == view.position and not view.ended:
        pace = view.script.sections[view.script.steps[before].section]
        due = max(due, last.at + timedelta(minutes=pace.minutes or 0) / len(pace.steps))
    fixed = step.fixed[view.lines_read :]
    if (question := view.question) and not question.answered:
        asks = any(text.endswith(("?", "？")) for text in (*fixed, step.point))
        due = max(due, question.open_until if asks else question.heard_at + view.delay + ANSWER_WAIT)
    detoured = last is not None and state.recent[-1].opened.cause not in ("script", "theory")
    situation = Situation(script_heading=section.heading, returning=detoured)
    speaker = character_named(view, step.speaker or "") or view.host
    fields = {"text": step.point, "fixed": fixed, "script_step": view.position, "speaker": speaker.id}
    yield _offer(state, due, "script", [], situation=situation, **fields)


def _silence(state: Director) -> Iterator[Offer]:
    """The gaps grow, and the talk stops when it has nothing new to add or nobody has written for long."""
    view = state.view
    fruitless = _in_a_row(state, lambda turn: turn.opened.cause == "silence" and not turn.said)
    if view.ended or state.silences >= MAX_SILENCES or min(fruitless, state.silences) >= MAX_EMPTY_SILENCES:
        return
    gap = timedelta(seconds=SILENCE_GAPS_S[min(state.silences, len(SILENCE_GAPS_S) - 1)])
    due, affordable = _unprompted_from(state, gap), quota.affordable_at(state.spent, view, quota.OPTIONAL_SHARE)
    if due and affordable:
        yield _offer(state, max(due, affordable), "silence", [])
