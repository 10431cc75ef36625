"""The state of this machine's model, as a page shows it."""

from typing import Literal

from sonna.models.local import memory, readiness, weights
from sonna.models.local.catalogue import LocalModel, catalogue, is_local, resolve
from sonna.models.local.installing import Installer, Stage
from sonna.models.local.problems import Code, Problem, size
from sonna.models.local.settings import LocalSettings
from sonna.models.local.speed import Speed
from sonna.models.settings import ModelSettings
from sonna.settings import load
from sonna.works.work import Frozen

_STAGES: dict[Stage, str] = {
    "downloading": "{title} をダウンロードしています。そのあいだも、モデルなしで話せます。",
    "verifying": "ダウンロードしたファイルを確かめています。",
    "fetching_program": "モデルを動かすプログラム（llama.cpp）を用意しています。",
    "starting": "{title} を起動しています。",
    "measuring": "このPCでの速さを測っています。",
}
_PROBLEMS: dict[Code, str] = {
    "hub_unreachable": "モデルの配布元（Hugging Face）につながりません。ネットワークを確かめてください。",
    "hub_refused": "配布元（Hugging Face）から {title} を受け取れません。時間をおくか、別のモデルを選んでください。",
    "disk_full": "ディスクに {title} を保存できません。空きを作ってから、もう一度お試しください。",
    "memory": "このPCのメモリでは {title} を動かせません。別の書き手を選んでください。",
    "damaged": "{title} のファイルが壊れています。もう一度ダウンロードしてください。",
    "missing": "{title} のファイルが見つかりません。設定した場所を確かめてください。",
    "program": "モデルを動かす llama.cpp を入手できません。ネットワークとディスクの空きを確かめてください。",
    "server": "{title} を起動できません。ほかのアプリを閉じてもう一度試すか、別のモデルを選んでください。",
}


class OfferedModel(Frozen):
    name: str
    title: str
    bytes: int
    memory_bytes: int
    licence: str
    note: str
    fits: bool
    downloaded: bool


class LocalProblem(Frozen):
    code: Code
    detail: str


class LocalStatus(Frozen):
    model: OfferedModel | None
    """The chosen one, else the best that fits this machine's memory."""
    models: tuple[OfferedModel, ...]
    memory_bytes: int
    chosen: bool
    """The configured writer is a local model."""
    state: Literal["absent", "ready", "failed"] | Stage
    busy: bool = False
    done_bytes: int | None = None
    total_bytes: int | None = None
    text: str
    """The state, in one line of Japanese."""
    problem: LocalProblem | None = None
    turn_s: float | None = None
    slow: bool = False
    wait: bool
    writes: bool
    """A session that starts now is written by the model."""


def offered() -> LocalModel | None:
    writer = load(ModelSettings).writer
    return resolve(writer) if is_local(writer) else memory.best_fitting()


def status(installer: Installer) -> LocalStatus:
    settings, model, wait = load(ModelSettings), offered(), load(LocalSettings).wait_for_model
    found: dict[str, object] = {
        "model": model and _shown(model),
        "models": [_shown(each) for each in catalogue() if each.kind == "chat"],
        "memory_bytes": memory.total_bytes(),
        "chosen": is_local(settings.writer),
        "wait": wait,
        "writes": is_local(settings.turn_writer),
    }
    if model is None:
        return LocalStatus.model_validate(
            found | {"state": "absent", "text": "このPCのメモリに収まるモデルはありません。"}
        )
    installation, speed = installer.of(model), readiness.speed_of(model.setting)
    if installation and (step := installation.step):
        found |= {"state": step.stage, "busy": True, "text": _STAGES[step.stage].format(title=model.title)}
        found |= {"done_bytes": step.done_bytes, "total_bytes": step.total_bytes}
    # A command may have finished a download that failed here.
    elif installation and (problem := installation.problem) and (not speed or problem.code in ("program", "server")):
        found |= _failed(model, problem)
    elif speed:
        text = _who_writes(model, speed, wait) if found["chosen"] else f"{model.title} はダウンロード済みです。"
        found |= {"state": "ready", "turn_s": round(speed.turn_s, 1), "slow": speed.slow, "text": text}
    else:
        found |= {"state": "absent", "done_bytes": weights.partial_bytes(model) or None, "text": _invitation(model)}
    return LocalStatus.model_validate(found)


def _shown(model: LocalModel) -> OfferedModel:
    facts = model.model_dump(include=set(OfferedModel.model_fields))
    return OfferedModel(**facts, fits=memory.fits(model), downloaded=weights.is_whole(model))


def _failed(model: LocalModel, problem: Problem) -> dict[str, object]:
    text = _PROBLEMS[problem.code].format(title=model.title)
    return {"state": "failed", "problem": LocalProblem(code=problem.code, detail=str(problem)), "text": text}


def _invitation(model: LocalModel) -> str:
    if model.repository is None or weights.is_whole(model):
        return f"{model.title} をこのPCで動かします。"
    if done := weights.partial_bytes(model):
        return f"{model.title}（{size(model.bytes)}）のダウンロードを、{size(done)} の続きから再開します。"
    return f"{model.title}（{size(model.bytes)}）をダウンロードして、このPCで動かします。"


def _who_writes(model: LocalModel, speed: Speed, wait: bool) -> str:
    takes = f"約{round(speed.turn_s / 60)}分" if speed.turn_s >= 90 else f"約{max(1, round(speed.turn_s))}秒"
    if speed.slow and not wait:
        instead = f"{model.title} は足した作品の下調べを受け持ち、会話にはモデルなしですぐ答えます。"
        return f"このPCでは返事に{takes}かかるため、{instead}"
    return f"このPCの {model.title} が書きます。返事には{takes}かかります。"
