"""Small documents and files that the tests of every format share."""

from pathlib import Path

from rnnner import Document, Mention
from rnnner.formats import read

CASES = Path(__file__).parents[1] / "cases"
EXPORTS = CASES / "exports"


def mention(text, name, type="Disease", **details):
    start = text.index(name)
    return Mention(start, start + len(name), name, type, **details)


_TEXT = "Sjögren’s syndrome & gout. Of 𝛼 <5 adults, two had renal and hepatic failure."
DOCUMENTS = [
    Document(
        "101",
        _TEXT,
        (
            mention(_TEXT, "Sjögren’s syndrome", concept="MESH:D012859"),
            mention(_TEXT, "gout", "Modifier", concept="D006073"),
            mention(_TEXT, "renal and hepatic failure", concept="D051437|D017093"),
        ),
        title_end=26,
    ),
    Document("102", "Nothing to report.", title_end=18),
]

TITLE, ABSTRACT = "Ménière’s disease.", "Two had gout, at 37 °C."
# The same two records in every format that has a title and an abstract.
FILES = {
    "pubtator": f"1|t|{TITLE}\n1|a|{ABSTRACT}\n1\t27\t31\tgout\tDisease\n\n2|t|Acne.\n2|a|\n",
    "jsonl": f'{{"id": 1, "title": "{TITLE}", "abstract": "{ABSTRACT}"}}\n'
    '{"id": "2", "title": "Acne.", "abstract": null}\n',
    "csv": f'pmid,title,abstract\n1,{TITLE},"{ABSTRACT}"\n2,Acne.,\n',
    "tsv": f"pmid\ttitle\tabstract\n1\t{TITLE}\t{ABSTRACT}\n2\tAcne.\t\n",
    "medline": f"PMID- 1\nTI  - {TITLE}\nAB  - {ABSTRACT}\n\nPMID- 2\nBTI - Acne.\n",
    "ncbi-inline": f'1\t{TITLE}\t{ABSTRACT}\n2\t<category="Disease">Acne</category>.\t\n',
    "pubmed-xml": f"""<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>{TITLE}</ArticleTitle>
<Abstract><AbstractText>{ABSTRACT}</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article><ArticleTitle>Acne.</ArticleTitle>
</Article></MedlineCitation></PubmedArticle>
</PubmedArticleSet>
""",
    "bioc-xml": f"""<collection><source/>
<document><id>1</id>
<passage><infon key="type">title</infon><offset>0</offset><text>{TITLE}</text></passage>
<passage><infon key="type">abstract</infon><offset>19</offset><text>{ABSTRACT}</text></passage>
</document>
<document><id>2</id>
<passage><infon key="type">title</infon><offset>0</offset><text>Acne.</text></passage></document>
</collection>
""",
    "bioc-json": f"""{{"source": "", "documents": [
{{"id": "1", "passages": [{{"infons": {{"type": "title"}}, "offset": 0, "text": "{TITLE}"}},
{{"infons": {{"type": "abstract"}}, "offset": 19, "text": "{ABSTRACT}"}}]}},
{{"id": "2", "passages": [{{"infons": {{"type": "title"}}, "offset": 0, "text": "Acne."}}]}}
]}}
""",
}
ARTICLE = """<PubmedArticle><MedlineCitation Status="MEDLINE"><PMID Version="2">7</PMID>
<DateRevised><Year>2024</Year></DateRevised><Article><Journal><JournalIssue><PubDate>
<MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue><Title>Gut &amp; Liver</Title>
</Journal><ArticleTitle>Gout at 37 &#xb0;C.</ArticleTitle>
<Abstract><AbstractText Label="AIM">Ca<sup>2+</sup> fell.</AbstractText>
<AbstractText>P &lt; 0.05.</AbstractText></Abstract><AuthorList><Author/></AuthorList></Article>
</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/own</ArticleId>
</ArticleIdList><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited
</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>"""
RECORDS = [("1", f"{TITLE} {ABSTRACT}", 18), ("2", "Acne.", 5)]


def parse(folder, content, name="input", **options):
    """The documents in `content`, saved under a name that by default gives no hint."""
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read(path, **options))


def records(documents):
    return [(document.id, document.text, document.title_end) for document in documents]


def spans(documents):
    return [[(m.start, m.end, m.type) for m in document.mentions] for document in documents]


def names(documents):
    return [mention.text for document in documents for mention in document.mentions]
