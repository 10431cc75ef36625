"""The configured local models, made ready as Sonna starts."""

import asyncio
from contextlib import suppress

from sonna.models.local import readiness, weights
from sonna.models.local.installing import Installer
from sonna.models.settings import ModelSettings
from sonna.settings import load

FIRST_START_S = 90


async def start_local_models(installer: Installer) -> None:
    """It waits only for the one measurement of a writer that is already on disk, since that decides who writes."""
    settings = load(ModelSettings)
    for model in settings.local_models:
        if readiness.only_prepares(model.setting):
            continue
        installation = installer.start(model)
        if model.setting == settings.writer and weights.is_whole(model) and not readiness.is_ready(model.setting):
            with suppress(TimeoutError):
                async with asyncio.timeout(FIRST_START_S):
                    while installation.step:  # noqa: ASYNC110 (a thread does the work)
                        await asyncio.sleep(0.05)
