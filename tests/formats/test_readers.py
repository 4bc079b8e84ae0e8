"""What is particular to each format's reader."""

import json

import pytest

from rnnner import RnnnerError
from rnnner.formats import read, write
from tests.formats.samples import ARTICLE, CASES, FILES, RECORDS, names, parse, records


class TestPubtator:
    def test_keeps_concepts_parts_and_relations(self):
        first, _ = read(CASES / "pubtator_relations_a.pubtator")
        concepts = ["C999001", "D999002|D999003", "9990001", None, "-1"]
        assert [mention.concept for mention in first.mentions] == concepts
        assert first.mentions[1].parts == "renal failure|hepatic failure"
        assert first.relations[0] == ("CID", "C999001", "D999002")
        assert len(first.relations) == 3

    def test_needs_no_blank_lines(self, tmp_path):
        assert records(parse(tmp_path, FILES["pubtator"].replace("\n\n", "\n"))) == RECORDS

    def test_padding_that_the_offsets_do_not_count(self, tmp_path):
        assert names(parse(tmp_path, "1|t|Ow. \n1|a|Gout. \n1\t4\t8\tGout\tD \n")) == ["Gout"]

    def test_byte_offsets_and_folded_quotes(self, tmp_path):
        assert names(parse(tmp_path, "1|t|≥ ≥ gout.\n1\t8\t12\tgout\tD\n")) == ["gout"]
        assert names(parse(tmp_path, "1|t|β-thal.\n1\t0\t6\tbeta-thal\tD\n")) == ["β-thal"]

    @pytest.mark.parametrize(
        "line, cause",
        [
            ("1\t1\t5\tGout\tD", "cover 'out ', not 'Gout'"),
            ("1\t0\t3\tGout\tD", "cover 'Gou', not 'Gout'"),
            ("1\t4\t4\t\tD", "cover nothing"),
            ("1\t-1\t4\tGout\tD", "whole number"),
            ("1\tx\t4\tGout\tD\tD1", "whole number"),
            ("2\t0\t4\tGout\tD", "document '2' is within '1'"),
            ("2|a|Acne.", "expected a title line"),
            ("wrapped text", "expected a mention"),
        ],
    )
    def test_bad_lines(self, tmp_path, line, cause):
        with pytest.raises(RnnnerError, match=f"line 2: .*{cause}"):
            parse(tmp_path, f"1|t|Gout hurts.\n{line}\n")


class TestConll:
    def test_comments_offset_columns_and_other_schemes(self, tmp_path):
        content = "# doc_id = 7\nNew York\t0\tU-Place\nflu\t9\tB\n\n# doc_id = 8\na\xa0b\t0\tO\n"
        first, second = parse(tmp_path, content)
        assert [(m.text, m.type) for m in first.mentions] == [
            ("New York", "Place"),
            ("flu", "Disease"),
        ]
        assert (first.id, second.id, second.tokens) == ("7", "8", (((0, 3),),))

    def test_a_file_without_marks_is_cut(self, tmp_path):
        assert [len(d.tokens) for d in parse(tmp_path, "a O\n\n" * 2001)] == [1000, 1000, 1]
        assert len(parse(tmp_path, "a O\n\n" * 3, one_per_line=True)) == 3

    @pytest.mark.parametrize("line", ["gout", "gout Disease", "gout NN B-Disease"])
    def test_bad_lines(self, tmp_path, line):
        with pytest.raises(RnnnerError, match="line 3: "):
            parse(tmp_path, f"He O\nhad O\n{line}\n. O\n")


class TestTables:
    @pytest.mark.parametrize(
        "content",
        [
            'PMID;TITLE\n1;"Gout, ""acute"""\n',
            'Search of 1 May\n\nsep=;\n Doc ID ;Text;\n;;\n1;Gout, "acute";\n',
            'id|text\n1|Gout, "acute"\n',
            'id, text\n1, "Gout, ""acute"""\n',
            'id; text\n1; Gout, "acute"\n',
            'id\ttext\n1\t"Gout, ""acute"""\n',
            'id\ttext\tyear\n1\tGout, "acute"\n',
        ],
    )
    def test_dialects(self, tmp_path, content):
        [document] = parse(tmp_path, content)
        assert (document.id, document.text) == ("1", 'Gout, "acute"')

    def test_bare_quotes_in_tsv_swallow_no_row(self, tmp_path):
        texts = ['"Silent" gout', '"Open', "Acne", 'Closed"']
        content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
        assert [document.text for document in parse(tmp_path, content)] == texts

    def test_a_cell_is_untouched_and_may_be_long(self, tmp_path):
        text = " a\r\n\r\nb\u2028" + "c" * 200_000
        assert parse(tmp_path, f'id,text\r\n1,"{text}"\r\n')[0].text == text

    def test_column_options(self, tmp_path):
        content = "key,head,note\n7,Gout.,Hurts.\n"
        with pytest.raises(RnnnerError, match="'key', 'head', 'note'.*--text-column"):
            parse(tmp_path, content, "a.csv")
        with pytest.raises(RnnnerError, match="no column is named 'notes'"):
            parse(tmp_path, content, text_column="notes")
        named = {"id_column": "KEY", "title_column": "head", "text_column": "note"}
        assert records(parse(tmp_path, content, **named)) == [("7", "Gout. Hurts.", 5)]
        assert records(parse(tmp_path, content, text_column="note")) == [("1", "Hurts.", None)]

    def test_a_value_is_not_taken_for_the_header(self, tmp_path):
        with pytest.raises(RnnnerError, match="--text-column"):
            parse(tmp_path, "key,kind\n1,Letter\n2,Abstract\n3,Review\n", "a.csv")

    def test_a_row_with_no_pmid_takes_its_doi_then_its_position(self, tmp_path):
        content = "PMID,Title,PMCID,DOI\n2,a,,10.1/a\n,b,PMC1,10.1/b\n,c,,\n"
        assert [document.id for document in parse(tmp_path, content)] == ["2", "10.1/b", "3"]

    def test_only_prose_and_annotations_are_named_as_unread(self, tmp_path, caplog):
        row = '1,a,"Li A, Wu B, Roe C, Doe D, Poe E",It was seen in two of them,"[[0, 1, ""D""]]"'
        parse(tmp_path, f"id,text,Authors,Outcome,label\n{row}\n")
        assert "not read: 'Outcome' (text), 'label' (annotations);" in caplog.text

    def test_a_stray_quote_beside_a_quoted_cell(self, tmp_path):
        [document] = parse(tmp_path, 'id,title,abstract\n1,"Silent" gout, "a, b" \n')
        assert document.text == '"Silent" gout a, b'

    def test_a_second_text_column_is_warned_of(self, tmp_path, caplog):
        assert parse(tmp_path, "id,abstract,text\n1,Gout.,Acne.\n")[0].text == "Acne."
        assert "'abstract' was not read" in caplog.text


class TestJsonl:
    @pytest.mark.parametrize("indent", [None, 2])
    def test_an_array(self, tmp_path, indent):
        content = json.dumps(
            [json.loads(line) for line in FILES["jsonl"].splitlines()], indent=indent
        )
        assert records(parse(tmp_path, content)) == RECORDS

    def test_other_programs_keys_are_not_taken_for_ours(self, tmp_path):
        [document] = parse(tmp_path, '{"Text": "Gout", "tokens": ["Gout"]}')
        assert (document.id, document.text, document.tokens) == ("1", "Gout", None)

    @pytest.mark.parametrize(
        "line, cause",
        [
            ('{"id": 1}', "no text"),
            ('{"text": ["a"]}', "must be a string"),
            ('{"text": "\\ud835"}', "surrogate"),
            ('{"text": "ab", "mentions": [{"start": 0, "end": 3}]}', "outside"),
            ('{"text": "ab", "mentions": [{"start": true, "end": 2}]}', "whole number"),
            ('{"text": "ab", "mentions": [{"start": 0, "end": 1, "text": "b"}]}', "cover 'a'"),
            ('{"text": "ab", "mentions": [{"start": 0, "end": 1, "score": NaN}]}', "score"),
            ('{"text": "ab", "mentions": [], "tokens": [[[0, 2], [1, 2]]]}', "overlap"),
        ],
    )
    def test_bad_lines(self, tmp_path, line, cause):
        with pytest.raises(RnnnerError, match=f"line 1: .*{cause}"):
            parse(tmp_path, line)


def passage(offset, text, *annotations, kind="paragraph"):
    annotations = [
        {"text": quoted, "locations": [{"offset": start, "length": length}]}
        for start, length, quoted in annotations
    ]
    return {"infons": {"Type": kind}, "offset": offset, "text": text, "annotations": annotations}


class TestBioc:
    def parse(self, folder, *passages):
        collections = [{"documents": [{"id": "1", "passages": passages}]}]  # as PMC sends them
        return parse(folder, json.dumps(collections))[0]

    @pytest.mark.parametrize("width", [1, 2, 4], ids=["code points", "utf-16", "bytes"])
    def test_units(self, tmp_path, width):
        title = passage(0, "𝛼𝛼.")
        document = self.parse(tmp_path, title, passage(2 * width + 2, "Gout."))
        assert document.text == "𝛼𝛼. Gout."
        document = self.parse(tmp_path, passage(0, "𝛼 a b c d", (width + 1, 1, "a")))
        assert names([document]) == ["a"]

    def test_a_title_that_ends_in_a_newline(self, tmp_path):
        title, abstract = passage(0, "Gout.\n", kind="Title"), passage(6, "Ow.", kind="Abstract")
        document = self.parse(tmp_path, title, abstract)
        assert (document.text, document.title_end, document.passages) == ("Gout.\nOw.", 5, ())

    def test_passages_that_all_start_at_zero(self, tmp_path):
        document = self.parse(tmp_path, passage(0, "Intro"), passage(0, "Gout.", (0, 4, "Gout")))
        assert (document.text, names([document])) == ("Intro Gout.", ["Gout"])
        assert document.passages == ((0, 5, "paragraph"), (6, 11, "paragraph"))

    def test_the_location_wins_with_a_warning(self, tmp_path, caplog):
        document = self.parse(tmp_path, passage(0, "Gout.", (0, 4, "podagra"), (2, 0, "")))
        assert names([document]) == ["Gout"]
        assert "not at their location (kept): 1" in caplog.text
        assert document.left_out == ("annotations that cover no text",)

    def test_sentences_and_annotations_of_the_document(self, tmp_path):
        content = """<collection><document><id>1</id><passage><offset>0</offset>
            <sentence><offset>0</offset><text>Lung or</text></sentence>
            <sentence><offset>8</offset><text>skin cancer.</text></sentence></passage>
            <annotation><infon key="MESH">D1</infon><text>Lung [...] cancer</text>
            <location offset="0" length="4"/><location offset="13" length="6"/></annotation>
            </document></collection>"""
        [mention] = parse(tmp_path, content)[0].mentions
        assert (mention.text, mention.concept) == ("Lung or skin cancer", "D1")
        assert mention.fragments == ((0, 4), (13, 19))

    @pytest.mark.parametrize("format", ["bioc-xml", "bioc-json", "jsonl"])
    def test_sections_and_the_citation_are_kept(self, tmp_path, format):
        title, body = passage(0, "Gout.", kind="front"), passage(6, "We saw it.")
        title["infons"] |= {"section_type": "TITLE", "year": "2020", "article-id_doi": "10.1/a"}
        body["infons"]["section_type"] = "METHODS"
        document = self.parse(tmp_path, title, body)
        assert document.passages == ((0, 5, "front"), (6, 16, "paragraph"))
        assert document.passage_sections() == [(0, 5, "TITLE"), (6, 16, "METHODS")]
        assert dict(document.metadata) == {"year": "2020", "doi": "10.1/a"}
        write([document], tmp_path / "out", format)
        assert list(read(tmp_path / "out")) == [document]

    @pytest.mark.parametrize(
        "passages", [None, [], [{"offset": 0}], [passage(0, "A note.")], [passage(8, "Gout.")]]
    )
    def test_a_document_with_its_own_text(self, tmp_path, passages):
        node = passage(0, "A note. Gout.", (8, 4, "Gout")) | {"id": "1"}
        node |= {} if passages is None else {"passages": passages}
        [document] = parse(tmp_path, json.dumps({"version": "2.0", "documents": [node]}))
        assert (document.text, names([document])) == ("A note. Gout.", ["Gout"])

    def test_version_2_in_xml(self, tmp_path):
        content = """<collection><source/><version>2.0</version><document><id>1</id>
            <text>Gout.</text><annotation><location offset="0" length="4"/></annotation>
            </document></collection>"""
        assert names(parse(tmp_path, content)) == ["Gout"]

    def test_absurd_offsets(self, tmp_path):
        with pytest.raises(RnnnerError, match="limit"):
            self.parse(tmp_path, passage(10**12, "Gout."))
        with pytest.raises(RnnnerError, match="outside"):
            self.parse(tmp_path, passage(0, "Gout é.", (0, 10**30, "Gout")))


class TestPubmedXml:
    def abstract(self, folder, replacement):
        return parse(folder, FILES["pubmed-xml"].replace("gout", replacement))[0].text[27:-11]

    @pytest.mark.parametrize("opening", ["<PubmedArticle>", "<PubmedArticle >"])
    def test_the_citation_and_the_version(self, tmp_path, caplog, opening):
        [document] = parse(tmp_path, ARTICLE.replace("<PubmedArticle>", opening))
        assert document.text == "Gout at 37 °C. Ca2+ fell. P < 0.05."
        expected = {"year": "1998", "journal": "Gut & Liver", "doi": "10.5555/own", "version": "2"}
        assert dict(document.metadata) == expected
        assert "later versions of PMIDs that another file may hold: 1" in caplog.text

    def test_what_an_update_file_holds_is_counted(self, tmp_path, caplog):
        vernacular = "<ArticleTitle/><VernacularTitle>Gicht.</VernacularTitle>"
        untitled = ARTICLE.replace("<ArticleTitle>Gout at 37 &#xb0;C.</ArticleTitle>", vernacular)
        deleted = "<DeleteCitation><PMID>1</PMID><PMID>2</PMID></DeleteCitation>"
        content = f"<PubmedArticleSet>{ARTICLE * 2}{untitled}{deleted}</PubmedArticleSet>"
        assert len(parse(tmp_path, content)) == 3
        for count in ("version was kept: 2", "not applied: 2", "title, which was not read: 1"):
            assert count in caplog.text

    def test_a_set_of_book_documents(self, tmp_path):
        book = "<BookDocument><PMID>3</PMID><Book><BookTitle>Gout</BookTitle></Book></BookDocument>"
        documents = parse(tmp_path, f"<BookDocumentSet>{book}</BookDocumentSet>")
        assert records(documents) == [("3", "Gout", 4)]

    def test_indented_mathml(self, tmp_path):
        math = "a\n  <m:math>\n    <m:mi>V</m:mi>\n    <m:mn>2</m:mn>\n  </m:math>\n  b"
        assert self.abstract(tmp_path, math) == "a V2 b"

    def test_tags_in_comments_and_cdata_are_not_tags(self, tmp_path):
        markup = "<!-- </Abstract></PubmedArticle> --><![CDATA[</PubmedArticle>]]>"
        assert self.abstract(tmp_path, markup) == "</PubmedArticle>"
        hidden = "<!-- <PubmedArticle> --><PubmedArticle >"
        assert (
            records(parse(tmp_path, FILES["pubmed-xml"].replace("<PubmedArticle>", hidden)))
            == RECORDS
        )

    def test_lists_are_passed_over_but_not_what_lies_between(self, tmp_path):
        lists = (
            '<AuthorList CompleteYN="Y">\n<Author/></AuthorList><GrantList/>\n{}<History></History>'
        )
        content = FILES["pubmed-xml"].replace("</Article>", lists + "</Article>")
        assert records(parse(tmp_path, content)) == RECORDS
        with pytest.raises(RnnnerError, match="line 7: malformed"):
            parse(tmp_path, content.replace("{}", "<Language>"))

    def test_no_entity_is_expanded_and_no_dtd_read(self, tmp_path):
        (tmp_path / "own.dtd").write_text('<!ENTITY name "gout">')
        using = FILES["pubmed-xml"].replace("gout", "&name;")
        for doctype, cause in [
            ('[<!ENTITY name "gout">]', "declares entities"),
            (f'SYSTEM "{tmp_path}/own.dtd"', "undefined entity"),
        ]:
            with pytest.raises(RnnnerError, match=cause):
                parse(tmp_path, using.replace("?>", f"?><!DOCTYPE PubmedArticleSet {doctype}>"))

    def test_other_xml_is_not_read_as_empty(self, tmp_path):
        with pytest.raises(RnnnerError, match="not <collection>"):
            parse(tmp_path, FILES["bioc-xml"], format="pubmed-xml")
        with pytest.raises(RnnnerError, match="line 3: .*<Paper>"):
            parse(tmp_path, FILES["pubmed-xml"].replace("PubmedArticle>", "Paper>", 2))


class TestBrat:
    @pytest.mark.parametrize(
        "text, offsets",
        [
            ("a\r\nb\r\ngout", "4 8"),
            ("\ufeffa gout.", "3 7"),
            ("\ufeffa gout.", "2 6"),
            ("𝛼 gout.", "3 7"),
        ],
    )
    def test_other_ways_of_counting(self, tmp_path, text, offsets):
        (tmp_path / "a.txt").write_bytes(text.encode())
        assert names(parse(tmp_path, f"T1\tDisease {offsets}\tgout\n", "a.ann")) == ["gout"]

    def test_faults(self, tmp_path):
        with pytest.raises(RnnnerError, match="a.txt, is missing"):
            parse(tmp_path, "", "a.ann")
        (tmp_path / "a.txt").write_text("Gout hurts.")
        with pytest.raises(RnnnerError, match="a.ann, line 2: .*not 'acne'"):
            parse(tmp_path, "T1\tD 0 4\tGout\nT2\tD 0 4\tacne\n", "a.ann")


def test_ncbi_inline_nesting_padding_and_stray_tabs(tmp_path):
    line = '1\tT .\tp < 1\t<category="A"> <category="B">gout</category> pain </category>.'
    [document] = parse(tmp_path, line)
    assert document.text == "T . p < 1\t gout pain ."
    assert names([document]) == [" gout pain ", "gout"]  # as the paper counts them


def test_a_direction_between_lettered_ids_is_no_relation(tmp_path):
    content = "1|t|Gout\n1\tBind\tD1\tD2\tNovel\n1\tD1\tD2\tSubject:D1\n"
    assert parse(tmp_path, content)[0].relations == (("Bind", "D1", "D2", "Novel"),)


def test_spaces_may_surround_quoted_cells_after_one_of_several_lines(tmp_path):
    content = 'id, title, text\n1, "Gout\nagain" , "It, too,\nhurts." \n2, "Acne", "Flu"\n'
    texts = [document.text for document in parse(tmp_path, content)]
    assert texts == ["Gout\nagain It, too,\nhurts.", "Acne Flu"]
