"""The table of formats. A format's module has its name, and `read`, `write` or both."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from rnnner.errors import RnnnerError


class Output(NamedTuple):
    suffix: str
    holds: str  # the optional fields of Document and Mention that the format can store


_DETAILS = "concept_name concept_score long_form assertion section metadata"
_BIOC = f"score concept fragments parts title_end passages relations {_DETAILS}"
OUTPUTS = {
    "jsonl": Output(".jsonl", f"{_BIOC} tokens"),
    "pubtator": Output(".pubtator", "concept parts title_end relations"),
    "conll": Output(".conll", "tokens"),
    "bioc-xml": Output(".xml", _BIOC),
    "bioc-json": Output(".json", _BIOC),
    "brat": Output("", "concept fragments concept_name assertion"),  # a folder
    # These are reports on mentions: nobody expects a document's structure of them.
    "csv": Output(".csv", f"score concept title_end passages tokens {_DETAILS}"),
    "tsv": Output(".tsv", f"score concept title_end passages tokens {_DETAILS}"),
    "html": Output(".html", f"{_BIOC} tokens"),
}
WRITABLE = tuple(OUTPUTS)
READABLE = (
    "text",
    "jsonl",
    "pubtator",
    "conll",
    "bioc-xml",
    "bioc-json",
    "brat",
    "pubmed-xml",
    "medline",
    "csv",
    "tsv",
    "ncbi-inline",
)
_MODULES = {
    "bioc-xml": "rnnner.formats.bioc.as_xml",
    "bioc-json": "rnnner.formats.bioc.as_json",
    "csv": "rnnner.formats.tables.csv",
    "tsv": "rnnner.formats.tables.tsv",
}


def module(format: str) -> ModuleType:
    usual = f"rnnner.formats.{format.replace('-', '_')}"
    return import_module(_MODULES.get(format, usual))


def output_suffix(format: str) -> str:
    """The usual end of a file name in `format`: empty for brat, which is a folder."""
    return OUTPUTS[output_format(format, "-")].suffix


def output_format(format: str | None, destination: str | Path) -> str:
    """`format` if given, else the one that the suffix of `destination` names, else JSONL."""
    if format is None:
        suffix = plain_suffix(destination)
        named = (name for name, output in OUTPUTS.items() if suffix and output.suffix == suffix)
        return next(named, "jsonl")
    if format not in OUTPUTS:
        raise RnnnerError(f"cannot write {format!r}; choose from {', '.join(WRITABLE)}")
    return format


def plain_suffix(path: str | Path) -> str:
    """The suffix in lower case, looking past `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix
