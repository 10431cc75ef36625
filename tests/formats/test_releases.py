"""What a released Sonna wrote, made by that release's own commands, goes on under today's."""

from pathlib import Path

from harness.commands import sonna
from sonna.gateway import guessing
from sonna.gateway.requests import NewMessage
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.studio import open_studio

BACKUP = Path(__file__).parent / "releases" / "0.1.0" / "backup.zip"
REVEALED, ARCHIVED, IN_USE = "s0-0c7bbc9274d4b07a", "s0-26a0e6b1375e8145", "s0-ac8fdf5761caf51b"


def marked(reveal):
    return [(line.text[span.start : span.end], span.truth) for line in reveal.lines for span in line.spans]


async def test_a_backup_of_the_first_release_restores_and_its_sessions_resume_with_their_lies(home):
    assert "Sessions: 3. Files: 2." in sonna("restore", str(BACKUP)).stdout
    async with attached(Core(home=home)) as store, open_studio(store) as studio:
        for session, question, answer, lie in (
            (ARCHIVED, "さっきの糸くずって何色だっけ", "緑", "肩に緑の糸くずをつけたままにしてた"),
            (IN_USE, "王様って何が好きなんだっけ", "くるみ", "ディオニスはくるみが好き"),
        ):
            answered = await studio.sessions.ask(session, NewMessage(text=question), wait_s=None)
            assert answer in "".join(line.text for line in answered.lines)
            assert (lie, "lie") in marked(await studio.sessions.reveal(session))
        assert marked(await guessing.revealed(studio.sessions, REVEALED)) == [
            ("ごんはうなぎのいたずらを後悔した", "true")
        ]
