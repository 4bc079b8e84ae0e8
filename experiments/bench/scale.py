"""`rnnner tag` from gzipped PubMed XML to JSONL: with every stage, with --jobs, and at length.

The abstracts are OHSUMED's, distinct within the small file, in records padded with filler for
authors, headings and references, as those are most of a real record. The large file is the small
one repeated. Every time is that of the whole command, start-up included.
"""

import filecmp
import gzip
import random
import resource
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from xml.sax.saxutils import escape

import rnnner
from experiments.bench.timing import AS_INSTALLED, in_new_process, peak_megabytes, ratio
from rnnner.datasets.fetch import fetch

ROUNDS = 3
PUBMED_RECORDS = 40_000_000  # a round figure; many have no abstract, so the estimate is high
_STAGES, _TWO_JOBS = ["--link", "--assertions"], ["--jobs", "2"]
RUNS = {
    "one job": [],
    "two jobs": _TWO_JOBS,
    "in full": _STAGES,
    "in full, two jobs": _STAGES + _TWO_JOBS,
}

_RECORD = """<PubmedArticle>
<MedlineCitation Status="MEDLINE" Owner="NLM"><PMID Version="1">{id}</PMID>
<Article PubModel="Print"><ArticleTitle>{title}.</ArticleTitle>
<Abstract><AbstractText>{abstract}</AbstractText></Abstract>
<AuthorList CompleteYN="Y">{authors}</AuthorList></Article>
<MeshHeadingList>{headings}</MeshHeadingList></MedlineCitation>
<PubmedData><ReferenceList>{references}</ReferenceList></PubmedData>
</PubmedArticle>
"""
_AUTHOR = """<Author ValidYN="Y"><LastName>{0}</LastName><Initials>A</Initials>
<AffiliationInfo><Affiliation>{1}</Affiliation></AffiliationInfo></Author>\n"""
_HEADING = """<MeshHeading><DescriptorName UI="D{2}">{0}</DescriptorName></MeshHeading>\n"""
_REFERENCE = """<Reference><Citation>{1}</Citation>
<ArticleIdList><ArticleId IdType="pubmed">{2}</ArticleId></ArticleIdList></Reference>\n"""


def measure(abstracts: int = 30_000, factor: int = 10) -> dict[str, Any]:
    """The large file is tagged once, between two of the rounds."""
    with TemporaryDirectory() as name:
        folder, records = Path(name), _records(abstracts)
        small = _pubmed_file(folder / "small.xml.gz", records, 1)
        large = _pubmed_file(folder / "large.xml.gz", records, factor)
        for options in RUNS.values():  # compiles
            _run(_pubmed_file(folder / "warm.xml.gz", records[:10], 1), options)
        runs: dict[str, list[dict[str, float]]] = {label: [] for label in RUNS}
        for number in range(ROUNDS):
            if number == ROUNDS // 2:
                runs["large"] = ROUNDS * [_run(large, [])]
            for label, options in RUNS.items():
                runs[label].append(_run(small, options))
        identical = all(
            filecmp.cmp(_output(small, own), _output(small, own + _TWO_JOBS), shallow=False)
            for own in ([], _STAGES)
        )
    seconds = {label: [run["seconds"] for run in own] for label, own in runs.items()}
    medians = {
        label: {key: median(run[key] for run in own) for key in own[0]}
        for label, own in runs.items()
    }
    rate = medians["large"]["documents"] / medians["large"]["seconds"]
    return {
        "runs": medians,
        "xml_bytes_per_record": sum(map(len, records)) / len(records),
        "jobs_speedup": ratio(seconds["one job"], seconds["two jobs"]),
        "jobs_speedup_in_full": ratio(seconds["in full"], seconds["in full, two jobs"]),
        "jobs_identical": identical,
        "time_ratio": ratio(seconds["large"], seconds["one job"]),
        "memory_ratio": medians["large"]["peak_mb"] / medians["one job"]["peak_mb"],
        "documents_per_second": rate,
        "pubmed_records": PUBMED_RECORDS,
        "pubmed_core_hours": PUBMED_RECORDS / rate / 3600,
    }


def _records(count: int) -> list[bytes]:
    rng = random.Random(0)

    def filler(template: str, times: int, words: list[str]) -> str:
        return "".join(
            template.format(
                rng.choice(words), " ".join(rng.choices(words, k=12)), rng.randrange(10**7)
            )
            for _ in range(times)
        )

    records = []
    lines = rnnner.read(fetch("text/ohsumed.txt.gz"), "text", one_per_line=True)
    for id, document in enumerate(islice(lines, count), 1):
        text = escape(document.text)
        title, _, abstract = text.partition(". ")
        words = text.split()
        record = _RECORD.format(
            id=id,
            title=title,
            abstract=abstract,
            authors=filler(_AUTHOR, 5, words),
            headings=filler(_HEADING, 10, words),
            references=filler(_REFERENCE, 15, words),
        )
        records.append(record.encode())
    return records


def _pubmed_file(path: Path, records: list[bytes], times: int) -> Path:
    """Gzip members may follow one another, so the records are compressed only once."""
    body = gzip.compress(b"".join(records), 4)
    with open(path, "wb") as file:
        file.write(gzip.compress(b'<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n'))
        file.writelines([body] * times)
        file.write(gzip.compress(b"</PubmedArticleSet>\n"))
    return path


def _output(source: Path, options: list[str]) -> Path:
    return source.with_suffix(f".out{''.join(options)}.jsonl")


def _run(source: Path, options: list[str]) -> dict[str, float]:
    output = _output(source, options)
    arguments = ["tag", str(source), *options, "-o", str(output)]
    measured = in_new_process(__name__, f"watch({arguments!r})")
    with open(output, "rb") as file:
        return measured | {"documents": sum(1 for _ in file)}


def watch(arguments: list[str]) -> dict[str, float]:
    """With several jobs, the memory is that of the largest process."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "rnnner", *arguments], env=AS_INSTALLED, check=True)
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "peak_mb": peak_megabytes(resource.RUSAGE_CHILDREN)}
