"""Stopping a turn, switching the voice and deleting a chat."""


def types_in(session):
    return [event["type"] for event in session.get("/events").json()["events"]]


def test_a_stop_that_comes_after_its_turn_stops_nothing(start):
    chat = start()
    chat.ask("こんにちは")
    assert chat.post("/turns/t1/stop", {}).json() == {"seq": None}
    assert chat.post("/turns/t99/stop", {}).status_code == 404
    assert "cue.posted" not in types_in(chat)


def test_a_chat_whose_voice_is_switched_off_is_answered_in_text(http, start):
    chat = start(voice=True)
    for _ in range(2):
        assert http.put(f"{chat.path}/voice", json={"voice": False}).json()["voice"] is False
    assert chat.ask("こんにちは")["lines"]
    assert types_in(chat).count("voice.switched") == 1
    assert "line.voiced" not in types_in(chat)


def test_a_show_is_neither_stopped_nor_switched_nor_deleted_as_a_chat_is(http, start):
    show = start(mode="live")
    answers = (
        show.post("/turns/t1/stop", {}),
        http.put(f"{show.path}/voice", json={"voice": True}),
        http.delete(show.path),
    )
    assert [(each.status_code, each.json()["code"]) for each in answers] == [(409, "not_a_chat")] * 3
    show.post("/reveal", {})
