"""`rnnner tag` from gzipped PubMed XML to JSONL: memory and time as the input grows, and --jobs.

The abstracts are OHSUMED's, distinct within the small file, in records padded with filler for
authors, headings and references, as those are most of a real record. The large file is the small
one repeated. Every time is that of the whole command, start-up included.
"""

import filecmp
import gzip
import random
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.sax.saxutils import escape

import rnnner
from rnnner.datasets.fetch import fetch
from rnnner.model.bundle import DEFAULT_MODEL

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

# A process inherits its parent's peak memory, so a small one stands between us and the command.
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure(
    abstracts: int = 30_000, factor: int = 10, model: str = DEFAULT_MODEL
) -> dict[str, Any]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        records = _records(abstracts)
        small = _pubmed_file(folder / "small.xml.gz", records, 1)
        large = _pubmed_file(folder / "large.xml.gz", records, factor)
        _run(_pubmed_file(folder / "warm.xml.gz", records[:10], 1), model, jobs=1)  # compiles
        one, two = (_run(small, model, jobs) for jobs in (1, 2))
        identical = filecmp.cmp(_output(small, 1), _output(small, 2), shallow=False)
        long = _run(large, model, jobs=1)
    rate = long["documents"] / long["seconds"]
    return {
        "small": one,
        "large": long,
        "two_jobs": two,
        "xml_bytes_per_record": sum(map(len, records)) / len(records),
        "memory_ratio": long["peak_mb"] / one["peak_mb"],
        "time_ratio": long["seconds"] / one["seconds"],
        "jobs_speedup": one["seconds"] / two["seconds"],
        "jobs_identical": identical,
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


def _run(source: Path, model: str, jobs: int) -> dict[str, float]:
    """With several jobs, the memory is that of the largest process."""
    output = _output(source, jobs)
    arguments = ["tag", source, "--model", model, "--jobs", jobs, "-o", output]
    command = [sys.executable, "-c", _WATCH, sys.executable, "-m", "rnnner", *map(str, arguments)]
    seconds, peak = map(float, subprocess.check_output(command).split())
    with open(output, "rb") as file:
        documents = sum(1 for _ in file)
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    return {"documents": documents, "seconds": seconds, "peak_mb": peak_bytes / 1e6}
