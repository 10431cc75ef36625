import re
from pathlib import Path

import pytest

from harness.studio import chatting, virtually


@pytest.mark.parametrize("name", ["README.md", "README.ja.md"])
@virtually
async def test_the_sample_is_what_she_really_says(home, name):
    sample = (Path(__file__).parents[3] / name).read_text(encoding="utf-8").split("```")[1]
    said = []
    async with chatting(home, "dragon-ball") as chat:
        for message in re.findall("^あなた  (.*)", sample, re.MULTILINE):
            said += [line.text for line in await chat.say(message)]
    assert said == re.findall("^(?:シオリ  |としお  | {8})(\\S+)", sample, re.MULTILINE)
