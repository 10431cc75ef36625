def test_the_limit_is_listed_by_parts_and_is_set_streamed_and_lifted(start):
    session = start(work="gongitsune")
    path, offered = f"{session.path}/limit", session.get("/limit").json()
    assert offered["limit"] is None
    second = offered["parts"][1]
    for _ in range(2):
        chosen = session.http.put(path, json={"up_to": second["up_to"]}).json()["limit"]
    assert (chosen["up_to"], chosen["label"]) == (second["up_to"], "第2章")
    assert session.get().json()["limit"] == chosen
    assert session.http.put(path, json={"up_to": None}).json()["limit"] is None
    session.post("/reveal", {})
    assert [data for _, name, data in session.stream() if name == "limit"] == [{"limit": chosen}, {}]
    assert session.http.put(path, json={"up_to": second["up_to"]}).status_code == 409


def test_a_limit_that_names_no_scene_is_refused_and_the_old_one_stays(start):
    session = start(work="gongitsune", up_to="eel")
    for body in ({"up_to": "nowhere"}, {}):
        assert session.http.put(f"{session.path}/limit", json=body).status_code in (400, 422)
    assert session.get().json()["up_to"] == "eel"
    assert start(work=None, mode="live").get("/limit").status_code == 400
