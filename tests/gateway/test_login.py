import asyncio

from sonna.gateway.login import LIFE, Login
from sonna.rehearsal.clock import run_virtually


def test_a_code_is_good_once_and_not_for_long_and_a_wrong_guess_does_not_spend_it():
    async def redeem():
        login = Login()
        assert not login.redeem("")
        code = login.issue()
        assert [login.redeem(each) for each in ("", "ちがう\ud800", code, code)] == [False, False, True, False]
        code = login.issue()
        await asyncio.sleep(LIFE.total_seconds() + 1)
        assert not login.redeem(code)

    run_virtually(redeem())
