"""`rnnner tag` from gzipped PubMed XML to JSONL: beside the release, with --jobs, and at length.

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
from experiments.bench import release
from experiments.bench.timing import in_new_process, peak_megabytes, ratio
from experiments.fingerprint import ROOT
from rnnner.datasets.fetch import fetch

ROUNDS = 3
PUBMED_RECORDS = 40_000_000  # a round figure; many have no abstract, so the estimate is high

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
    with TemporaryDirectory() as name, release.checked_out() as released:
        folder, records = Path(name), _records(abstracts)
        small = _pubmed_file(folder / "small.xml.gz", records, 1)
        large = _pubmed_file(folder / "large.xml.gz", records, factor)
        sides = {"release": (released, 1), "one job": (ROOT, 1), "two jobs": (ROOT, 2)}
        for side in sides.values():  # compiles
            _run(_pubmed_file(folder / "warm.xml.gz", records[:10], 1), *side)
        runs: dict[str, list[dict[str, float]]] = {side: [] for side in sides}
        for number in range(ROUNDS):
            if number == ROUNDS // 2:
                runs["large"] = ROUNDS * [_run(large, ROOT, 1)]
            for label, side in sides.items():
                runs[label].append(_run(small, *side))
        identical = filecmp.cmp(_output(small, 1), _output(small, 2), shallow=False)
    seconds = {label: [run["seconds"] for run in own] for label, own in runs.items()}
    medians = {
        label: {key: median(run[key] for run in own) for key in own[0]}
        for label, own in runs.items()
    }
    rate = medians["large"]["documents"] / medians["large"]["seconds"]
    return {
        "runs": medians,
        "xml_bytes_per_record": sum(map(len, records)) / len(records),
        "against_release": ratio(seconds["release"], seconds["one job"]),
        "jobs_speedup": ratio(seconds["one job"], seconds["two jobs"]),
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


def _output(source: Path, jobs: int) -> Path:
    return source.with_suffix(f".{jobs}.jsonl")


def _run(source: Path, package: Path, jobs: int) -> dict[str, float]:
    output = _output(source, jobs)
    arguments = ["tag", str(source), "--jobs", str(jobs), "-o", str(output)]
    measured = in_new_process(__name__, f"watch({str(package)!r}, {arguments!r})")
    with open(output, "rb") as file:
        return measured | {"documents": sum(1 for _ in file)}


def watch(package: str, arguments: list[str]) -> dict[str, float]:
    """With several jobs, the memory is that of the largest process."""
    start, command = time.perf_counter(), [sys.executable, "-m", "rnnner", *arguments]
    subprocess.run(command, cwd=package, env=release.environment(Path(package)), check=True)
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "peak_mb": peak_megabytes(resource.RUSAGE_CHILDREN)}
