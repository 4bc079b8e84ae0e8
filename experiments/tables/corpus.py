"""Doğan & Lu's Tables 3 to 5: the corpus, and a CRF cross-validated on it."""

from collections.abc import Mapping

from experiments.runner import Job, Result
from experiments.tables import counts
from experiments.tables.baseline_jobs import FOLDS, cross_validation_job
from experiments.tables.published import CROSS_VALIDATION, SPLIT_COUNTS
from experiments.tables.report import Report, figures, signed, spread, table
from experiments.tables.rows import METRICS


def jobs() -> dict[tuple[str, int], Job]:
    return {
        (dataset, order): cross_validation_job(f"CRF, order {order}", dataset)
        for dataset, order in CROSS_VALIDATION
        if dataset != "AZDC"
    }


def report(results: Mapping[str, Result]) -> Report:
    ncbi = counts.count("ncbi-2012")
    measured = jobs()
    lines, rows = [], []
    for (dataset, order), published in CROSS_VALIDATION.items():
        row = {"corpus": dataset, "order": order, "published": dict(zip(METRICS, published))}
        if job := measured.get((dataset, order)):
            run = results[job.key]
            ours = [run["pooled"][metric] for metric in METRICS]
            by_fold = spread([fold["f1"] for fold in run["folds"]])
            lead = signed(ours[2] - published[2])
            lines.append([order, f"`{dataset}`", *ours, by_fold, figures(published), lead])
            row |= {"settings": job.settings, **run}
        else:
            lines.append(
                [order, f"{dataset}, published only", *[None] * 4, figures(published), None]
            )
        rows.append(row)
    header = [
        "Order",
        "Corpus",
        "P",
        "R",
        "F1",
        "F1 by fold",
        "BANNER P / R / F1",
        "F1 − published",
    ]
    blocks = [
        "# The tables of Doğan & Lu (2012)",
        "Written by `make corpus-tables`, from the 2012 release. AZDC is not available.",
        "## Table 3: the corpus",
        "Sentence counts depend on the splitter. Unique mentions keep their case.",
        counts.whole_corpus(ncbi),
        "## Table 4: training / development / test",
        counts.by_split([n for n in SPLIT_COUNTS if n != "Sentences"], {"ncbi-2012": ncbi}),
        f"## Table 5: {FOLDS}-fold cross-validation by abstract",
        "Our BANNER-style CRF, with categories flattened. P, R and F1 pool the folds' predictions. "
        "The last row is from the paper's section 3.5, which does not give the order.",
        table(header, lines),
    ]
    return Report("corpus-tables", blocks, {"counts": ncbi, "cross_validation": rows})
