import re
from collections import Counter

import pytest

from harness.shared import shared_data
from sonna.claims.verifier import verifier_for
from sonna.works.library import SHIPPED, Library, read_work

ORIGINALS = {
    "dragon-ball": ("wikipedia/dragon_ball.extract.txt", "utf-8"),
    "hashire-merosu": ("aozora/hashire_merosu.txt", "cp932"),
    "gongitsune": ("aozora/gongitsune.txt", "cp932"),
    "ginga-tetsudo": ("aozora/ginga_tetsudo_no_yoru.txt", "cp932"),
}
LONGEST_SHARED_RUN = 15


@pytest.fixture(scope="module", params=sorted(path.parent.name for path in SHIPPED.glob("*/work.json")))
def work(request):
    return read_work(SHIPPED / request.param / "work.json")


def moments(work):
    return [scene for scene in work.scenes if scene.position is not None]


def told(lie):
    return [lie.text, *lie.details.model_dump(exclude_none=True).values()]


def test_the_anime_is_first_on_the_shelf(home):
    first = Library(home).works()[0]
    assert (first.id, first.medium) == ("dragon-ball", "screen")


def test_each_work_lies_in_the_folder_that_its_id_names(work):
    assert read_work(SHIPPED / work.id / "work.json") == work


def test_every_scene_has_passages_and_facts_to_talk_about(work):
    facts = Counter(fact.scene for fact in work.facts)
    assert len(work.facts) >= 80
    assert None not in facts
    assert [s.id for s in work.scenes if facts[s.id] < 3 or not (s.label and s.keywords and s.passages)] == []


def test_scenes_are_in_story_order(work):
    assert [scene.position for scene in moments(work)] == list(range(1, len(moments(work)) + 1))


def test_scenes_and_facts_name_known_entities(work):
    assert {name for scene in work.scenes for name in scene.entities} <= work.entity_by_name.keys()
    owned = tuple(f"{name}の" for name in work.entity_by_name)
    assert [
        f.subject for f in work.facts if not (f.subject in work.entity_by_name or f.subject.startswith(owned))
    ] == []


def test_a_fact_is_one_sentence_about_its_subject(work):
    assert [f.text for f in work.facts if not re.fullmatch(f"{re.escape(f.subject)}は[^。]+。", f.text)] == []
    assert [f.because for f in work.facts if f.because and not f.because.endswith(("から", "ため"))] == []


def test_no_triple_is_stated_twice_or_both_affirmed_and_denied(work):
    triples = Counter((fact.subject, fact.relation, fact.object) for fact in work.facts)
    assert [triple for triple, count in triples.items() if count > 1] == []


@pytest.mark.slow
def test_the_rules_find_no_two_facts_in_contradiction(work):
    assert [(one.text, other.text) for one, other in verifier_for(work).canon_conflicts()] == []


def test_the_title_and_every_name_have_a_katakana_reading(work):
    readings = [work.reading, *(entity.reading for entity in work.entities)]
    assert [reading for reading in readings if not re.fullmatch("[ァ-ヶー]+", reading or "")] == []


def test_a_name_or_alias_belongs_to_one_entity(work):
    names = Counter(name for entity in work.entities for name in (entity.name, *entity.aliases))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_fact_and_passage_cites_a_source(work):
    cited = [*work.facts, *(passage for scene in work.scenes for passage in scene.passages)]
    assert {item.source for item in cited} <= work.source_by_id.keys()


def test_every_moment_has_three_lies(work):
    lies = Counter(lie.scene for lie in work.lies)
    assert [scene.id for scene in moments(work) if lies[scene.id] < 3] == []


def test_a_lie_has_a_motif_of_its_own_which_its_text_and_details_name(work):
    assert [motif for motif, count in Counter(lie.motif for lie in work.lies).items() if count > 1] == []
    assert [text for lie in work.lies for text in told(lie) if lie.motif not in text] == []


@pytest.mark.slow
def test_the_rules_find_no_lie_true_or_in_contradiction_with_canon(work):
    readings = {lie.text: verifier_for(work).read(lie.text) for lie in work.lies}
    assert {text: reading.objection for text, reading in readings.items() if reading.objection} == {}
    assert [text for text, reading in readings.items() if {claim.truth for claim in reading.claims} == {"true"}] == []


def test_every_moment_has_a_theory_that_spoils_nothing_after_it(work):
    position = {scene.id: scene.position for scene in moments(work)}
    safe = {lie.scene for lie in work.lies if lie.theory and position[lie.theory.scene] <= position[lie.scene]}
    assert position.keys() - safe == set()


def test_the_material_is_labelled_as_a_models_retelling(work):
    assert "language model" in work.prepared_by
    assert all(source.retold for source in work.sources)


def test_the_retelling_copies_no_sentence_from_the_original(work):
    file, encoding = ORIGINALS[work.id]
    original = shared_data(file).read_text(encoding=encoding)
    copied = runs(re.sub("《[^》]*》|［＃[^］]*］|｜", "", original), work)
    texts = [passage.text for scene in work.scenes for passage in scene.passages]
    texts += [fact.text + (fact.because or "") for fact in work.facts]
    texts += [lie.really for lie in work.lies]
    assert {run for text in texts for run in runs(text, work) & copied} == set()


def runs(text, work):
    """Every stretch just too long to share by chance. A name counts as one character, and punctuation as none."""
    names = sorted(work.entity_by_name, key=len, reverse=True)
    for index, name in enumerate(names):
        text = text.replace(name, chr(0x410 + index))
    text = re.sub(r"\W", "", text)
    return {text[at : at + LONGEST_SHARED_RUN + 1] for at in range(len(text) - LONGEST_SHARED_RUN)}
