"""Every error that can reach a page has Japanese words."""

import ast
import json
import re
from pathlib import Path

import pytest

from sonna import errors
from sonna.gateway.explanations import wording

ROOT = Path(__file__).parents[2]
NEVER_ON_A_PAGE = (
    # Other frontends' routes.
    *("gateway/frontends/", "gateway/routes/linkage.py"),
    # Starting Sonna, and what only a command does.
    *("runtime/embedded.py", "runtime/exporting.py", "runtime/restore.py", "cast/scripts/files.py"),
    *("japanese/forms.py", "tts/lexicon.py"),
)
WORD_THEMSELVES = {"Invalid", "DiskFull", "Problem"}
"""By its fields; by a code of its own; and a local model's, by its status."""


@pytest.fixture(scope="module")
def raised():
    """Each place that makes a Mistake, as its file and line, its code, and whether it gives an `about`."""
    paths = (path for folder in ("libs", "services") for path in (ROOT / folder).rglob("*.py"))
    texts = {path: path.read_text(encoding="utf-8") for path in paths}
    nodes = [
        (path, node)
        for path, text in texts.items()
        if "Mistake" in text or "sonna.errors" in text or "raise " in text
        for node in ast.walk(ast.parse(text))
    ]
    kinds = {name for name, kind in vars(errors).items() if isinstance(kind, type) and issubclass(kind, errors.Mistake)}
    kinds |= {
        node.name for _, node in nodes if isinstance(node, ast.ClassDef) and kinds & {*map(ast.unparse, node.bases)}
    }
    found = []
    for path, node in nodes:
        made = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in kinds - WORD_THEMSELVES
        if made and not any(part in path.as_posix() for part in NEVER_ON_A_PAGE):
            given = {each.arg: each.value for each in node.keywords}
            code = getattr(given.get("code"), "value", None)
            found.append((f"{path.relative_to(ROOT)}:{node.lineno}", code, "about" in given))
    return found


def test_each_error_has_a_code_whose_japanese_is_in_explanations_yaml(raised):
    lacking = [place for place, code, _ in raised if code not in wording().causes]
    assert not lacking, f"give these a code=, and it a sentence in gateway/explanations.yaml: {lacking}"


def test_a_sentence_has_a_blank_just_where_its_error_fills_it(raised):
    assert [place for place, code, about in raised if about != ("{about}" in wording().causes.get(code, ""))] == []


def test_no_sentence_is_left_without_an_error(raised):
    assert wording().causes.keys() - {code for _, code, _ in raised} == {"disk_full"}


def test_each_is_japanese_and_has_a_sentence_for_the_cause_and_one_for_the_mend():
    for sentence in (*wording().causes.values(), *wording().statuses.values()):
        assert re.fullmatch(r".*[ぁ-ん].*。.*[ぁ-ん]。", sentence), sentence


def test_each_field_that_a_page_can_send_has_a_name():
    document = json.loads((ROOT / "contracts/openapi.json").read_text(encoding="utf-8"))
    paths = (
        path for route, path in document["paths"].items() if route not in ("/v1/chat/completions", "/v1/audio/speech")
    )
    schemas, fields = [operation.get("requestBody", {}) for path in paths for operation in path.values()], set()
    for schema in schemas:
        fields |= schema.get("properties", {}).keys()
        named = (document["components"]["schemas"][name] for name in re.findall(r'schemas/([^"]+)', json.dumps(schema)))
        schemas += [each for each in named if each not in schemas]
    assert fields - wording().fields.keys() == set()


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"script": "# はじめ\n- 紅茶\n#\n"}, "台本の 3 行目の見出しに、名前がありません。# のあとに書いてください。"),
        ({"name": "あ" * 101}, "「名前」が長すぎます。100 文字までにしてください。"),
        ({"platform_delay_s": 301}, "「配信の遅延」が大きすぎます。300 以下にしてください。"),
        ({"source": {"platform": "youtube", "target": "https://example.com/"}}, "配信の URL か @ハンドル"),
        ({"work": "unknown"}, "もう本棚にありません"),
    ],
)
def test_a_refusal_names_its_place_and_its_limit(http, setup, words):
    assert words in http.put("/v1/channels/night", json=setup).json()["detail_ja"]
