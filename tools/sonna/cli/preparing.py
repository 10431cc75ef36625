"""Preparing a work in the terminal: for `sonna works prepare`, and after `sonna works add`."""

import sys

from sonna.cli.logs import with_store
from sonna.errors import Mistake, Unavailable
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.settings import load
from sonna.works.preparing.run import prepare
from sonna.works.preparing.status import Status

_DOING = {"reading": "is reading the work", "inventing": "is inventing lies", "opining": "is writing opinions"}


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def prepare_now(work_id: str) -> str:
    """Gives a line on what the work has then. A run that ends early is a `Mistake`."""
    model = load(ModelSettings).preparer

    def progress(status: Status) -> None:
        _tell(f"{model} {_DOING[status.stage or 'reading']}: step {status.done + 1:,} of {status.total:,}")

    # Through Redis, the quota is shared with the chats of a running Sonna.
    status = with_store(lambda store: prepare(store.ports, work_id, model, progress))
    again = f"run `sonna works prepare {work_id}`"
    if status.resumes_at:
        when = f"{status.resumes_at.astimezone():%Y-%m-%d %H:%M}"
        raise Unavailable(f"{status.detail}. What is done is kept: {again} after {when}, or leave Sonna running")
    if status.state != "prepared":
        raise Mistake(f"{status.detail}. What is done is kept: check the model with `sonna doctor`, and {again}")
    for cause, count in status.refused.items():
        _tell(f"Left out {count:,} ({cause})")
    if status.unanswered:
        _tell(f"{status.unanswered:,} calls got no usable reply: {again} to try them again")
    return f"{work_id} is prepared: {status.facts:,} facts, {status.lies:,} lies, {status.opinions:,} opinions"


def prepare_added(work_id: str) -> None:
    """The work is whole without it, so a failure is only told."""
    if (model := load(ModelSettings).preparer) == OFFLINE:
        return
    _tell(f"It can be used now, while {model} prepares it. After Ctrl-C, `sonna works prepare {work_id}` goes on")
    try:
        _tell(prepare_now(work_id))
    except Mistake as mistake:
        _tell(f"It is not prepared yet: {mistake}")
