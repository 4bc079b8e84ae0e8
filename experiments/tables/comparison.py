"""Sahu & Anand's Table 7: the best network beside the feature-based systems."""

from experiments.tables import networks
from experiments.tables.baseline_jobs import SYSTEMS, hold_out_job
from experiments.tables.published import BANNER, SM_SVM
from experiments.tables.report import Report
from experiments.tables.rows import Row, score_tables

NOTES = [
    "Rows marked published were not run here. The CRFs imitate BANNER, and like it read the "
    "abstracts of the 2012 release, except the one that reads the authors' sentences. CRFsuite has "
    "the features and the penalty of the first-order CRF. The SVM is an approximation of Li "
    "(2012), on the authors' sentences. The baselines are deterministic and run once.",
    "Sahu & Anand quote SM-SVM's figures from Li (2012), so their average may be another.",
]


def rows(seeds: int, vectors: str) -> list[Row]:
    best = {r.task: r for r in networks.rows(4, seeds, vectors) if r.model == "Bi-LSTM+WE"}
    crfs = ("CRF, order 1", "CRF, order 2", "CRFsuite")
    return [
        best["A"],
        *(Row("A", name, BANNER, [hold_out_job(name, "ncbi-2012", "A")]) for name in crfs),
        Row("A", f"{crfs[0]}, authors' sentences", {}, [hold_out_job(crfs[0], "paper-a", "A")]),
        Row("A", "BANNER (published)", BANNER),
        best["B"],
        Row("B", "SVM", SM_SVM, [hold_out_job("SVM", "paper-b", "B")]),
        Row("B", "SM-SVM (published)", SM_SVM),
    ]


def report(measured: list[Row], vectors: str) -> Report:
    notes = [*networks.method_notes(measured, vectors), *NOTES]
    blocks = [
        "# Table 7: the best network and the feature-based systems",
        " ".join([networks.written_by("table7", vectors), *notes]),
        *score_tables(measured),
    ]
    data = {
        "notes": notes,
        "baselines": SYSTEMS,
        "rows": [row.as_dict() for row in measured if row.runs],
        "published": [row.as_dict() for row in measured if not row.runs],
    }
    return Report("table7", blocks, data)
