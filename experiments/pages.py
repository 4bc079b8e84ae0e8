"""Putting measured figures into the docs, between `<!-- name -->` and `<!-- /name -->`."""

from collections.abc import Mapping

from experiments.fingerprint import ROOT
from rnnner.files import atomic_write


def fill(page: str, blocks: Mapping[str, str]) -> None:
    path = ROOT / "docs" / page
    text = path.read_text("utf-8")
    for name, block in blocks.items():
        start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
        text = f"{text[: text.index(start)]}{start}\n\n{block}\n\n{text[text.index(end) :]}"
    with atomic_write(path) as file:
        file.write(text.encode())
