"""A dataset's rows: JSON Lines, one example a line."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from sonna.claims.extraction import prompt
from sonna.claims.extraction.prompt import Extracted
from sonna.errors import Mistake, NotFound, explain
from sonna.japanese.files import read_text
from sonna.models.provider import Prompt
from sonna.storage import write_atomically
from sonna.works.work import Frozen, Triple

TRAIN, TEST = "train.jsonl", "test.jsonl"
MAX_BYTES = 200 * 1024 * 1024


class Example(Frozen):
    """The model sees `title`, `message` and `text`, and learns `claims`. The rest serves the split."""

    format: Literal[1] = 1
    title: str = ""
    message: str = ""
    """The viewer's last message."""
    text: str = Field(min_length=1, max_length=prompt.MAX_LINE_CHARS)
    claims: tuple[Extracted, ...] = Field(max_length=prompt.MAX_CLAIMS)
    work: str = ""
    """The work's id."""
    source: str = "user"
    """`session`, `composer` or `teacher`."""
    lie_kind: str | None = None
    """The kind of lie that the line tells, repeats or builds on."""

    @model_validator(mode="after")
    def _quotes_are_in_the_text(self) -> Self:
        for claim in self.claims:
            if not claim.quote.strip() or claim.quote not in self.text:
                raise ValueError(f"the quote 「{claim.quote[:40]}」 is not in the text")
        if prompt.parse(self.completion, self.text) is None:
            raise ValueError("a claim has a blank field, or a line break in one")
        return self

    @property
    def prompt(self) -> Prompt:
        return prompt.prompt(self.title, self.message, self.text)

    @property
    def completion(self) -> str:
        return prompt.completion(self.claims)


def extracted(triple: Triple, quote: str) -> Extracted:
    """Keeps nothing that says whether the claim is true."""
    return Extracted(**{name: getattr(triple, name) for name in Triple.model_fields}, quote=quote)


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    write_atomically(path, "".join(f"{example.model_dump_json()}\n" for example in examples).encode())


def read_examples(path: Path) -> list[Example]:
    """Every row, or a `Mistake` that names the first bad one."""
    if not path.is_file():
        raise NotFound(f"{path} does not exist: make it with `sonna extractor dataset --out {path.parent}`")
    examples = []
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        try:
            if line.strip():
                examples.append(Example.model_validate(json.loads(line)))
        except ValidationError as error:
            raise Mistake(f"{path}, line {number}: {explain(error)}: correct or remove it") from None
        except (ValueError, RecursionError):
            raise Mistake(f"{path}, line {number} is not JSON: write one object a line") from None
    if not examples:
        raise Mistake(f"{path} holds no examples: make it again with `sonna extractor dataset`")
    return examples
