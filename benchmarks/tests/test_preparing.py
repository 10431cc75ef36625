from types import SimpleNamespace

from benchmarks.preparing import measure
from harness.preparing import Preparer, lighthouse
from sonna.works.library import read_work


def test_three_rounds_of_replies_prepare_a_work_and_no_prompt_is_asked_in_vain(tmp_path):
    file = tmp_path / "cat.work.json"
    file.write_text(lighthouse().model_dump_json())
    asked = []
    for _ in range(3):
        assert not measure(file, configured=False)
        prompts = list(tmp_path.glob("cat/*.prompt.txt"))
        asked.append(len(prompts))
        for path in prompts:
            system, _, user = path.read_text().partition("\n\n# ")
            request = SimpleNamespace(system=system, user=user, checks=system.startswith("あなたは校閲者"))
            path.with_name(path.name.replace("prompt", "reply")).write_text(Preparer()(request))
    assert measure(file, configured=False)
    assert asked == [1, 4, 3]
    assert len(read_work(tmp_path / "cat.prepared.json").lies) == 2
