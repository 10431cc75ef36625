import pytest

from tests.support.works import WORK


def test_a_chat_goes_on_after_its_work_is_removed(gateway, http, start):
    gateway.studio.store.ports.library.save(WORK)
    session = start(work="tale")
    assert http.delete("/v1/works/tale").json() == {"sessions": [session.id]}
    assert session.ask("太郎が起きるところ")["outcome"] == "answered"
    assert [http.delete(f"/v1/works/{each}").status_code for each in ("tale", "gongitsune")] == [404, 409]


@pytest.mark.parametrize("text", ["[" * 100_000, '{"format": ' + "9" * 5000 + "}"], ids=["nested", "number"])
def test_a_work_file_that_cannot_be_parsed_is_refused_hides_no_other_and_can_be_removed(gateway, http, text):
    assert http.post("/v1/imports/file?name=work.json", content=text).status_code == 400
    gateway.studio.store.ports.library.save(WORK).write_text(text)
    assert "gongitsune" in [work["id"] for work in http.get("/v1/works").json()["works"]]
    assert "broken JSON" in http.post("/v1/sessions", json={"work": "tale"}).json()["detail"]
    assert http.delete("/v1/works/tale").status_code == 200
