"""What is wrong with a `work.json`, each problem with its place."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from sonna.claims.verifier import verifier_for
from sonna.errors import Mistake, explain
from sonna.japanese.files import read_text
from sonna.works.importers.kana import KANA
from sonna.works.library import MAX_WORK_BYTES, parse_work
from sonna.works.work import Work


def _duplicate_names(work: Work) -> Iterator[str]:
    seen: dict[str, str] = {}
    for index, entity in enumerate(work.entities):
        places = [("name", entity.name), *((f"aliases.{n}", alias) for n, alias in enumerate(entity.aliases))]
        for place, name in places:
            if name in seen:
                yield f"entities.{index}.{place}: duplicate alias {name!r}, which {seen[name]} has too: keep one"
            seen.setdefault(name, f"entities.{index} ({entity.name})")
        if entity.reading is not None and not KANA.fullmatch(entity.reading):
            yield f"entities.{index}.reading: {entity.reading!r} is not kana: write it in katakana"


def _dangling_references(work: Work) -> Iterator[str]:
    cited = [(f"entities.{index}", entity.source) for index, entity in enumerate(work.entities)]
    cited += [(f"releases.{index}", release.source) for index, release in enumerate(work.releases)]
    cited += [(f"facts.{index}", fact.source) for index, fact in enumerate(work.facts)]
    for index, scene in enumerate(work.scenes):
        cited += [(f"scenes.{index}.passages.{n}", passage.source) for n, passage in enumerate(scene.passages)]
        for n, name in enumerate(scene.entities):
            if name not in work.entity_by_name:
                yield f"scenes.{index}.entities.{n}: no entity has the name {name!r}: use an entity's `name`"
    for index, opinion in enumerate(work.opinions):
        if opinion.on == "person" and opinion.about not in work.entity_by_name:
            yield f"opinions.{index}.about: no entity has the name {opinion.about!r}: use an entity's `name`"
    for place, source in cited:
        if source is not None and source not in work.source_by_id:
            yield f"{place}.source: there is no source {source!r}: use the id of one in `sources`"


def _contradictions(work: Work) -> Iterator[str]:
    place = {fact: index for index, fact in enumerate(work.facts)}
    for one, other in verifier_for(work).canon_conflicts():
        both = f"「{one.text}」 contradicts facts.{place[other]} 「{other.text}」"
        yield f"facts.{place[one]}: {both}: mend or delete one"


def problems(path: Path, *, installed: bool = True) -> list[str]:
    """One line for each problem, starting with the file. An installed work's id must also be its folder's name."""
    try:
        text = read_text(path, MAX_WORK_BYTES)
        work = parse_work(text, str(path))
    except Mistake as mistake:
        if not isinstance(mistake.__context__, ValidationError):
            return [str(mistake)]
        return [f"{path}: {line}" for line in explain(mistake.__context__, limit=100).split("; ")]
    found = [*_duplicate_names(work), *_dangling_references(work), *_contradictions(work)]
    if installed and work.id != path.parent.name:
        found.insert(0, f"id: {work.id!r} is not the folder's name, {path.parent.name!r}: make them the same")
    return [f"{path}: {problem}" for problem in found]
