import re
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

PAGE = Path(__file__).parents[3] / "docs" / "frontends.md"
EXAMPLES = {
    section.partition("\n")[0]: example
    for section in re.split(r"^#+ ", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for example in re.findall(r"^```(python|js)\n(.*?)^```", section, re.DOTALL | re.MULTILINE)
}
RUNNERS = {"python": [sys.executable, "-"], "js": ["node", "--input-type=module"]}
CHATS = ["OpenAI's API", "Ask and wait", "Follow the stream"]
SPEECH, SHOW = "Speech", "A live show with a voice"


def printed_by(heading, gateway):
    language, code = EXAMPLES[heading]
    code = code.replace("http://127.0.0.1:8000", gateway.url)
    assert gateway.url in code
    ran = subprocess.run(RUNNERS[language], input=code, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_every_example_of_the_page_is_run_here():
    assert set(EXAMPLES) == {*CHATS, SPEECH, SHOW}


@pytest.mark.parametrize("heading", CHATS)
def test_a_chat_runs_from_the_notice_to_a_marked_claim(gateway, heading):
    printed = printed_by(heading, gateway)
    assert re.search(r"嘘を混ぜます.*シオリ.*(\[(lie|true)\] |【(嘘|本当) \d+】)", printed, re.DOTALL), printed


def test_an_answer_is_saved_as_speech(gateway):
    printed = printed_by(SPEECH, gateway)
    assert soundfile.info("answer.mp3").duration > len(printed) / 12


def test_a_gift_is_thanked_aloud_and_the_thanks_count_as_heard(gateway):
    printed = printed_by(SHOW, gateway)
    assert re.search(r"^[aiueo] シオリ \(happy\): .*たぬきさん", printed, re.MULTILINE), printed
    assert printed.endswith("\nanswered\n")
    assert min(soundfile.info(path).duration for path in Path().glob("*.wav")) > 0.3
