from sonna.works.spoilers import seen_scenes
from sonna.works.work import Work


def test_a_moment_of_the_summary_lets_in_no_episode_that_merely_stands_before_it():
    scenes = [
        {"id": "opening", "title": "船出", "position": 1},
        {"id": "special", "title": "特別編", "position": 2, "part": "e1", "passages": [{"text": "船長が死ぬ。"}]},
        {"id": "meeting", "title": "出会い", "position": 3},
    ]
    parts = [{"id": "e1", "kind": "episode", "title": "特別編", "number": 1}]
    work = Work.model_validate({"id": "voyage", "title": "航海", "parts": parts, "scenes": scenes})
    assert seen_scenes(work, "meeting") == {"opening", "meeting"}
    assert seen_scenes(work, "special") == {"opening", "special"}
