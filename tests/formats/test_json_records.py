"""Records that are wrapped, nested, or written by annotation tools."""

import io
import json

import pytest

from rnnner import RnnnerError
from rnnner.formats import read, write
from tests.formats.samples import EXPORTS, names

RECORDS = [{"id": n, "abstract": "Gout."} for n in (1, 2)]


def parse(value, indent=None, **options):
    return list(read(io.StringIO(json.dumps(value, indent=indent)), **options))


@pytest.mark.parametrize("indent", [None, 1])
class TestWrappers:
    @pytest.mark.parametrize(
        "value",
        [
            {"papers": RECORDS, "title": "Mine", "id": "export"},
            {"a": {"b": {"hits": RECORDS}}, "facets": [{"title": "Year"}], "tags": ["a"]},
            [{"results": RECORDS[:1]}, {"results": RECORDS[1:]}, {"results": []}],
        ],
    )
    def test_the_list_is_found(self, value, indent):
        assert [(d.id, d.text) for d in parse(value, indent)] == [("1", "Gout."), ("2", "Gout.")]

    @pytest.mark.parametrize("own", ["text", "title"])
    def test_a_document_may_have_lists_of_its_own(self, caplog, own, indent):
        [document] = parse({"comments": [{"text": "Not so."}], "id": 7, own: "Acne."}, indent)
        assert document.text == "Acne." and "'comments.text' (text)" in caplog.text

    def test_records_whose_text_has_another_name(self, indent):
        value = {"title": "Mine", "papers": [{"pmid": 1, "summary": "Gout."}]}
        with pytest.raises(RnnnerError, match="found 'pmid', 'summary'"):
            parse(value, indent)
        assert parse(value, indent, text_column="summary")[0].text == "Gout."

    def test_references_are_not_the_records(self, indent):
        value = {"title": "Acne.", "references": [{"id": 1, "title": "Gout."}]}
        assert [document.text for document in parse(value, indent)] == ["Acne."]

    def test_two_lists_are_refused(self, indent):
        with pytest.raises(RnnnerError, match="several lists of records .'train' and 'test'"):
            parse({"train": RECORDS, "test": RECORDS}, indent)

    def test_a_long_list_is_streamed(self, monkeypatch, indent):
        monkeypatch.setattr("rnnner.formats.reading.json_values._HELD", 1000)
        records = [{"abstract": "Gout. " * 200}] * 500
        file = io.StringIO(json.dumps({"list": {"result": records}}, indent=indent))
        documents = read(file)
        assert next(documents).id == "1" and file.tell() < len(file.getvalue()) / 2
        assert sum(1 for _ in documents) == 499


class TestPaths:
    def test_any_role_may_be_nested(self, caplog):
        records = [{"m": {"ids": [7]}, "p": {"a": "Gout."}}, {"m": {"ids": [8]}}]
        documents = parse({"found": records}, id_column="m.ids.0", text_column="p.a")
        assert [(d.id, d.text) for d in documents] == [("7", "Gout."), ("8", "")]
        assert "records with no value at 'p.a': 1" in caplog.text

    def test_a_path_that_leads_nowhere_is_an_error(self):
        with pytest.raises(RnnnerError, match="no record has a value at 'p.b'"):
            parse([{"p": {"a": "Gout."}}], text_column="p.b")

    def test_a_key_may_have_a_dot(self):
        assert parse({"p.a": "Gout.", "p": {"a": "Acne."}}, text_column="p.a")[0].text == "Gout."

    @pytest.mark.parametrize("above", ["", "protocolSection."])
    def test_another_field_of_a_trial(self, above):
        path = f"{above}statusModule.overallStatus"
        first, _ = read(EXPORTS / "trials_studies_a.json", text_column=path)
        assert (first.id, first.text) == ("NCT90001100", "RECRUITING")


def test_html_in_an_abstract():
    abstract = "<h4>Aim</h4>Sj&ouml;gren, R&D, hyper\xadtension<sup>2</sup>, a<b and c>d, &lt;5"
    [document] = parse({"id": "1", "source": "MED", "abstractText": abstract})
    assert document.text == "Aim Sjögren, R&D, hypertension 2, a<b and c>d, <5"


INDEX = {"hurts": [1], "It": [0]}


@pytest.mark.parametrize(
    "record",
    [
        {"title": "Gout", "abstract_inverted_index": json.dumps(INDEX)},
        {"title": "Gout", "abstract_inverted_index": {"IndexLength": 2, "InvertedIndex": INDEX}},
        {"id": "https://openalex.org/W1", "display_name": "Gout It hurts"},
        {"message": {"items": [{"DOI": "1", "title": ["Gout"], "abstract": "<jats:p>It hurts"}]}},
    ],
)
def test_other_shapes_of_openalex_and_crossref(caplog, record):
    assert [document.text for document in parse(record)] == ["Gout It hurts"] and not caplog.text


def test_indented_with_carriage_returns():
    content = json.dumps({"results": RECORDS}, indent=1).replace("\n", "\r")
    assert len(list(read(io.StringIO(content, newline="")))) == 2


def test_a_trials_longer_description_is_named(caplog):
    described = {"briefSummary": r"Age \> 5.", "detailedDescription": "All have gout."}
    [document] = parse({"protocolSection": {"descriptionModule": described}})
    assert document.text == "Age > 5."
    assert "'descriptionModule.detailedDescription' (text)" in caplog.text


def result(start, end):
    return {
        "type": "labels",
        "to_name": "t",
        "value": {"start": start, "end": end, "labels": ["D"]},
    }


class TestAnnotations:
    @pytest.mark.parametrize(
        "record",
        [
            {"text": "Gout, acne", "labels": [[0, 4, "D"]], "title": "Notes"},
            {"data": "Gout, acne", "label": [[0, 4, "D"]]},
            {
                "text": "Gout, acne",
                "annotations": [{"start_offset": 0, "end_offset": 4, "label": 3}],
            },
            {"text": "Gout, acne", "ner": [{"start": 0, "end": 4, "labels": ["D"]}]},
            ["Gout, acne", {"entities": [[0, 4, "D"]]}],
            {"classes": ["D"], "annotations": [["Gout, acne", {"entities": [[0, 4, "D"]]}]]},
            {
                "text": "Gout, acne",
                "spans": [{"start": 0, "end": 4}, {"start": 6, "end": 10, "answer": "reject"}],
            },
            {
                "data": {"t": "Gout, acne", "source": "a"},
                "completions": [
                    {"was_cancelled": True, "result": [result(6, 10)]},
                    {"result": [result(0, 4)]},
                    {"result": [result(0, 10)]},
                ],
            },
            {"text": "Gout, acne", "ents": [{"start": 0, "end": 4, "label": "D"}]},
            ["Gout, acne", {"entities": [[0, 4, "D", "MESH:D006073"]]}],
            {
                "title": "A",
                "abstract": "Gout, acne",
                "label": [{"start": 0, "end": 4, "text": "Gout"}],
            },
            {
                "documents": [
                    {
                        "text": "Gout, acne",
                        "annotations": [{"locations": [{"offset": 0, "length": 4}]}],
                    }
                ]
            },
            {"words": ["Gout", ",", "acne"], "tags": ["U-D", "O", "O"]},
            {"text": "Gout, acne", "tokens": ["Gout", ",", "acne"], "ner": ["B-D", "O", "O"]},
        ],
    )
    def test_other_spellings(self, record):
        [document] = parse(record)
        assert names([document]) == ["Gout"] and document.text.replace(" ,", ",") == "Gout, acne"

    @pytest.mark.parametrize(
        "record, key",
        [
            ({"title": "A", "abstract": "Gout", "spans": [{"start": 0, "end": 4}]}, "spans"),
            ({"text": "Gout", "denotations": [{"span": {"begin": 0, "end": 4}}]}, "denotations"),
            ({"text": "Gout", "tokens": ["Gout"], "ner_tags": [1]}, "ner_tags"),
            ({"tokens": ["a", "Gout"], "entities": [{"start": 1, "end": 2}]}, "entities"),
        ],
    )
    def test_what_is_ambiguous_is_named_and_not_guessed(self, caplog, record, key):
        assert names(parse(record)) == []
        assert f"'{key}" in caplog.text and "(annotations)" in caplog.text

    @pytest.mark.parametrize(
        "record, cause",
        [
            ({"text": "Gout", "label": [[0, 9, "D"]]}, "outside the text"),
            ({"data": {"text": "/data/upload/1/a.txt"}, "annotations": []}, "address"),
            ({"tokens": ["a", "b"], "ner_tags": ["O"]}, "2 tokens, but 'ner_tags' has 1"),
            ({"tokens": ["a"], "ner_tags": ["1"]}, "class numbers"),
            ({"tokens": ["a"], "tags": ["NOUN"]}, "'NOUN', is not a tag"),
        ],
    )
    def test_faults(self, record, cause):
        with pytest.raises(RnnnerError, match=cause):
            parse(record)

    @pytest.mark.parametrize(
        "text, start, name, warning",
        [
            ("𝛼𝛽 Gout hurts", 5, "Gout", "UTF-16"),
            ("A\r\nB\r\nGout hurts", 4, "Gout", "CRLF"),
            ("𝛼𝛽 Gout hurts", 3, "Gout", ""),
            ("A Gout hurts", 4, "ut h", "inside a word"),
        ],
    )
    def test_offsets_that_quote_nothing(self, caplog, text, start, name, warning):
        assert names(parse({"text": text, "label": [[start, start + 4, "D"]]})) == [name]
        assert warning in caplog.text and bool(warning) == bool(caplog.text)

    def test_a_rejected_example_needs_no_other_sign(self):
        assert parse({"text": "Gout", "answer": "reject"}) == []

    def test_examples_that_are_not_gold_are_counted(self, caplog):
        list(read(EXPORTS / "prodigy_spans_a.jsonl"))
        [message] = caplog.messages
        assert message.endswith("examples that were rejected or ignored, left out: 2")


def test_the_mark_of_a_checked_document_goes_through(caplog):
    record = {"id": "1", "text": "a", "mentions": [], "checked": True}
    write(parse(record), file := io.StringIO())
    assert json.loads(file.getvalue()) == record and not caplog.text
