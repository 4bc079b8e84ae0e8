"""RIS, Web of Science, MEDLINE, PubMed's text and JATS, beyond their cases."""

import pytest

from rnnner import RnnnerError
from rnnner.formats import read
from tests.formats.samples import EXPORTS, parse

JOURNAL = "Journal of Invented Medicine"


@pytest.mark.parametrize(
    "content",
    [
        "PMID- 1\nDP  - 2021 Mar\nLID - S01 [pii]\nLID - 10.5555/a [doi]\nTA  - G\nJT  - Gut\n",
        "TY  - JOUR\nY1  - 2021//\nJO  - Gut\nDO  - https://dx.doi.org/10.5555/a\nER  - \n",
        "PT J\nSO Gut\nPY 2021\nDI 10.5555/a\nER\n",
        "Gut. 2021 Mar;1:2.\n\nGout.\n\nDOI: 10.5555/a\nPMID: 1\n",
        "Title,Journal/Book,Publication Year,DOI\nGout,Gut,2021,10.5555/a\n",
        '{"title": "Gout", "year": 2021, "journal": "Gut", "doi": "doi:10.5555/a"}',
    ],
)
def test_year_journal_and_doi(tmp_path, content):
    [document] = parse(tmp_path, content)
    assert dict(document.metadata) == {"year": "2021", "journal": "Gut", "doi": "10.5555/a"}


class TestRis:
    def test_a_repeated_abstract_goes_on_unless_it_is_a_notice(self, tmp_path):
        content = "TY  - JOUR\nAB  - One.\nAB  - Two.\nAB  - Copyright of Gut is theirs.\nER  -\n"
        assert parse(tmp_path, content)[0].text == "One. Two."

    def test_one_space_before_the_dash(self, tmp_path):
        content = "TY - JOUR\nTI - Gout\nAB - We saw\nMS - a disease.\nER -\n"
        assert parse(tmp_path, content)[0].text == "Gout We saw MS - a disease."

    @pytest.mark.parametrize("mark", ["\xa0 - ", "  – ", "\t- ", "  -\xa0"])
    @pytest.mark.parametrize("indent", ["", "  "])
    def test_pasted_from_a_page(self, tmp_path, indent, mark):
        fields = ("TY", "JOUR"), ("TI", "Gout"), ("AB", "Rare."), ("ER", "")
        content = "".join(f"{indent}{tag}{mark}{value}\n" for tag, value in fields)
        assert [d.text for d in parse(tmp_path, content * 2)] == ["Gout Rare."] * 2

    def test_prose_under_another_tag_is_named_and_can_be_chosen(self, tmp_path, caplog):
        content = "TY  - \nTI  - Gout\nAN  - 77\nN1  - It is rare in the young.\nER  -\n"
        assert parse(tmp_path, content)[0].text == "Gout" and "'N1' (text)" in caplog.text
        [document] = parse(tmp_path, content, text_column="N1", id_column="AN")
        assert (document.id, document.text) == ("77", "Gout It is rare in the young.")

    def test_a_record_that_has_lost_its_first_line_is_not_noise(self, tmp_path):
        with pytest.raises(RnnnerError, match="line 4: expected a record's first line"):
            parse(tmp_path, "TY  - JOUR\nTI  - Gout\nER  -\nTI  - Acne\nER  -\n")

    def test_prose_is_not_an_empty_export(self, tmp_path):
        with pytest.raises(RnnnerError, match="has no RIS record"):
            parse(tmp_path, "Gout hurts.\n", "a.ris")

    def test_pubmeds_ris_is_medline(self, tmp_path):
        assert parse(tmp_path, "PMID- 5\nTI  - Gout\n", "a.ris")[0].id == "5"


def test_web_of_science_quotes_nothing_until_a_spreadsheet_saves_it(tmp_path):
    header = "PT\tTI\tID\tUT\n"
    assert parse(tmp_path, f'{header}J\t"Gout"\tA\tWOS:1\t\n')[0].text == '"Gout"'
    assert parse(tmp_path, f'{header}J\t"""Gout"""\tA\tWOS:1\n')[0].text == '"Gout"'


def test_web_of_science_with_every_cell_quoted_or_no_accession_number(tmp_path):
    assert parse(tmp_path, '"PT"\t"TI"\t"UT"\n"J"\t"Gout"\t"W"\t""\n')[0].text == "Gout"
    assert parse(tmp_path, "PT\tAU\tTI\tID\nJ\tLi\tGout\tKEYWORDS\t\n", "a.tsv")[0].id == "1"


class TestPubmedText:
    @pytest.mark.parametrize(
        "blocks, abstract",
        [
            (["Li A, van der Berg JH.", "It is rare."], " It is rare."),
            (["[No authors listed]", "It is rare.", "Copyright 2020 A."], " It is rare."),
            (["It is rare, we found."], " It is rare, we found."),
            (["[Article in German]", "Li A.", "Erratum in\n    Gut. 2021;1:2."], ""),
            (["Centers for Disease Control and Prevention (CDC)."], ""),
            (["Li A(1); Gout Group.", "Collaborators: Wu B.", "AIM: Rare."], " AIM: Rare."),
            (["Li A, Wu B; St. Jude Group.", "It is rare."], " It is rare."),
            (["Li A.", "It is rare.", "The Authors. All rights reserved."], " It is rare."),
        ],
    )
    def test_blocks_may_be_missing(self, tmp_path, blocks, abstract):
        record = "\n\n".join(["1. Gut. 2020;1:2.", "Gout.", *blocks, "PMCID: PMC2\nPMID: 7"])
        statement = "\n\nConflict of interest statement: None.\n\nOne has acne.\n\n\n"
        documents = parse(tmp_path, (record + statement) * 2)
        assert [(d.id, d.text) for d in documents] == [("7", f"Gout.{abstract}")] * 2

    @pytest.mark.parametrize("title", ["Copyright law and gout.", "In: vitro gout."])
    def test_a_title_is_never_a_notice(self, tmp_path, title):
        content = f"1. Gut. 2020;1:2.\n\n{title}\n\nLi A.\n\nPMID: 7  [PubMed - in process]\n"
        assert [(d.id, d.text) for d in parse(tmp_path, content)] == [("7", title)]

    def test_a_record_with_no_pmid_does_not_swallow_the_next(self, tmp_path):
        content = "1. Gut. 2020;1:2.\n\nGout.\n\n\n2. Gut. 2020;1:3.\n\nAcne.\n\nPMID: 8\n"
        assert [d.text for d in parse(tmp_path, content, skip_errors=True)] == ["Acne."]

    def test_a_chapter_of_a_book(self, tmp_path):
        content = (
            "1. Gout.\n\nLi A(1).\n\nIn: Pearls [Internet]. 2024 Jan.\n\nIt hurts.\n\nPMID: 7\n"
        )
        assert parse(tmp_path, content)[0].text == "Gout. It hurts."

    def test_a_truncated_file(self, tmp_path):
        content = (EXPORTS / "pubmed_abstract_text_a.txt").read_bytes()[:-80]
        with pytest.raises(RnnnerError, match="truncated"):
            parse(tmp_path, content)


class TestJats:
    def article(self, body, id=""):
        front = f"<article-meta>{id}<title-group><article-title>T</article-title></title-group>"
        return f"<article><front>{front}</article-meta></front><body>{body}</body></article>"

    def test_passages_have_their_sections(self):
        [document] = read(EXPORTS / "jats_article_a.nxml")
        assert (document.id, dict(document.metadata)) == ("990001100", {"journal": JOURNAL})
        assert [(kind, document.text[a:b][:19]) for a, b, kind in document.passages] == [
            ("title", "Relapse of Plasmodi"),
            ("abstract", "Results"),
            ("abstract", "Relapse followed on"),
            ("abstract", "A picture of the de"),
            ("Methods", "Methods"),
            ("Methods", "Pilots with splenom"),
            ("table", "Anaemia | Jaundice"),
            ("Methods", "Limits"),
            ("Methods", "Follow‐up was short"),
            ("caption", "Days of fever by se"),
        ]

    @pytest.mark.parametrize(
        "xml, text",
        [
            ("<italic>H</italic>b A<sub>1c</sub> Ca<sup>2+</sup>", "Hb A1c Ca2+"),
            ("gout<xref>1</xref> and [<xref>2</xref>]", "gout 1 and [2]"),
            ("asthma<sup>1,2</sup>", "asthma 1,2"),
            ("HIV<sup>3</sup> COVID-19<sup>4, 5</sup> 10<sup>3</sup>", "HIV 3 COVID-19 4, 5 103"),
            ("<italic>Candida</italic><sup>2</sup> kg/m<sup>2</sup>", "Candida 2 kg/m2"),
            ("flu<sup><xref>3</xref></sup>", "flu 3"),
            ("gout<break/>acne", "gout acne"),
            ("&alpha;&ndash;thal &amp; &lt;5", "α–thal & <5"),
            (
                "a<list><list-item><p>b</p></list-item><list-item><p>c</p></list-item></list>",
                "a b c",
            ),
            (
                "<alternatives><tex-math>\\x</tex-math><math> <mi>x</mi></math></alternatives>",
                "x",
            ),
        ],
    )
    def test_markup(self, tmp_path, xml, text):
        assert parse(tmp_path, self.article(f"<p>{xml}</p>"))[0].text == f"T {text}"

    def test_a_set_from_efetch(self, tmp_path):
        first = self.article("", '<article-id pub-id-type="pmc">5</article-id>')
        documents = parse(tmp_path, f"<pmc-articleset>{first}{self.article('')}</pmc-articleset>")
        assert [document.id for document in documents] == ["PMC5", "input:2"]

    def test_an_article_that_efetch_could_not_send(self, tmp_path, caplog):
        content = f'<pmc-articleset><error id="5">No</error>{self.article("")}</pmc-articleset>'
        assert len(parse(tmp_path, content)) == 1 and "only an error: 1" in caplog.text
