from sonna.cast.channels.sources import Source
from sonna.connectors.cursor import Cursor, CursorFile
from sonna.connectors.items import key_of
from sonna.runtime.logfile import LogFile
from sonna.wiring.studio import memory_store
from tests.support.files import holding
from tests.support.given import log_of

SOURCE = Source(platform="twitch", target="sonna")


async def test_a_cursor_goes_with_its_session_though_its_connector_saves_it_again(home):
    store = memory_store(home)
    await store.add(LogFile(log_of("やあ", session="s0-a")))
    deleted, other = (CursorFile(home, session, SOURCE) for session in ("s0-a", "s0-ab"))
    deleted.save(Cursor(chat="ないしょ"))
    other.save(Cursor(chat="べつ"))
    await store.delete("s0-a")
    assert holding(home, "ないしょ") == set()
    deleted.save(Cursor(chat="ないしょ"))
    assert (holding(home, "ないしょ"), other.load().chat) == (set(), "べつ")


def test_a_cursor_under_the_name_that_the_first_release_gave_it_is_taken_over(home):
    old = home / "connectors" / f"{key_of('s0-a', SOURCE)}.json"
    old.parent.mkdir(parents=True)
    old.write_text('{"format": 1, "page_token": "next"}')
    assert (CursorFile(home, "s0-a", SOURCE).load().page_token, old.exists()) == ("next", False)
