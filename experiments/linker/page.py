"""The linker's figures as the tables of docs/linking.md."""

from rnnner.text.document import CODE_KINDS

_CORPORA = {
    "ncbi:test": "NCBI test",
    "bc5cdr:test": "BC5CDR test",
    "biored:test": "BioRED test",
    "bc8:dev": "BioCreative VIII \\*",
}
_ROWS = {
    "mentions": ("Gold mentions with an id", ",.0f"),
    "outdated_share": ("Outdated, as a percentage of them", ".1f"),
    "current_accuracy": ("**Accuracy on gold spans, the outdated left out**", ".1f"),
    "accuracy": ("Accuracy on all gold spans", ".1f"),
    "medic": ("The same with `--vocabulary medic`", ".1f"),
    "unseen_accuracy": ("Accuracy on names that no training abstract has", ".1f"),
    "unseen_share": ("Those names, as a percentage of the mentions", ".1f"),
    "calibration_error": ("Calibration error of `concept_score`", ".3f"),
    "document_f1": ("Document F1 from raw text, after the `general` tagger", ".1f"),
    "gilda": ("Accuracy of gilda", ".1f"),
    "gilda_written_out": ("The same, given our written-out short forms", ".1f"),
}
_KINDS = {
    "MESH:D": "MeSH heading",
    "MESH:C": "MeSH supplementary",
    "OMIM": "OMIM",
    "MONDO": "Mondo",
}


def blocks(figures: dict[str, dict[str, float]]) -> dict[str, str]:
    rows = [
        [title, *(_cell(figures[measure].get(corpus), style) for corpus in _CORPORA)]
        for measure, (title, style) in _ROWS.items()
        if measure in figures
    ]
    own = figures["own"]
    kinds = [
        [name, f"{own[f'{kind} concepts']:,}", f"{own[kind]:.1f}"]
        + [f"{figures['codes'][f'{kind} {code}']:.0f}" for code in CODE_KINDS]
        for kind, name in _KINDS.items()
    ]
    header = ["Main id", "Concepts", "Own name", *(f"`{code}`" for code in CODE_KINDS)]
    return {"accuracy": _table(["", *_CORPORA.values()], rows), "concepts": _table(header, kinds)}


def _cell(figure: float | None, style: str) -> str:
    return "" if figure is None else format(figure, style)


def _table(header: list[str], rows: list[list[str]]) -> str:
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
