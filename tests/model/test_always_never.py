import json
import pickle
from importlib import import_module

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import Document, Mention, RnnnerError
from rnnner.cli import main
from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.model import name_lists
from rnnner.model.always_never import AlwaysNever
from tests.scoring.marked import marked


def corrected(text, found, **lists):
    mentions = tuple(Mention(text.index(n), text.index(n) + len(n), n, "Old", 0.5) for n in found)
    stage = pickle.loads(pickle.dumps(AlwaysNever(**lists)))
    return [(m.text, m.type) for m in stage([Document("", text, mentions)])[0].mentions]


def test_a_listed_name_is_found_in_any_case_number_or_spelling():
    text = "Brain Fogs, brain-fog, brain foggy, type II zor and Quillby's"
    found = corrected(text, [], always=["brain fog", "Type ii zor", "Quillby's"])
    assert [name for name, _ in found] == ["Brain Fogs", "brain-fog", "type II zor", "Quillby's"]


def test_an_acronym_matches_only_in_capitals():
    assert corrected("Not all had ALL", [], always=["ALL"]) == [("ALL", "Disease")]


def test_a_listed_name_replaces_a_shorter_mention_and_leaves_a_longer_one():
    found = corrected("Tofu gout; bad zor", ["gout", "bad zor"], always=["tofu gout", "zor"])
    assert found == [("Tofu gout", "Old"), ("bad zor", "Old")]


def test_a_banned_name_goes_but_not_the_names_that_hold_it():
    assert corrected("Pain; back pain", ["Pain", "back pain"], never=["pain"]) == [
        ("back pain", "Old")
    ]


def test_a_list_is_read_from_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "names.txt").write_text("zor\r\n\r\n  Ménière fog \r\n", "utf-16")
    found = corrected("Zor, Meniere fog", [], always=str(tmp_path / "names.txt"), types=["A", "B"])
    assert found == [("Zor", "A"), ("Meniere fog", "A")]


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"always": ["Gout"], "never": ["gout"]}, "'Gout' is listed both"),
        ({"always": ["gout", "zor\tMESH:D9"]}, "item 2: no concept .* has the id 'MESH:D9'"),
        ({"always": {"zor": "Liver Cirrhosis"}}, "'Liver Cirrhosis' is not an id"),
        ({"always": ["zor\tD006073", "Zors\tD001249"]}, "item 2: 'Zors' has .* but D006073 in"),
        ({"always": [",D006073"]}, "no name before"),
        ({"always": ["\tMESH:D006073"]}, "no name before"),
        ({"never": ["zor\tD006073"]}, "takes no concept"),
        ({"always": "nosuch.txt"}, "nosuch.txt: no such file"),
        ({"never": [1]}, "must be a string"),
        ({"never": ["a " * 40]}, "over 32 tokens"),
    ],
)
def test_a_bad_list_is_refused(lists, message):
    with pytest.raises(RnnnerError, match=message):
        AlwaysNever(**lists)


@pytest.mark.parametrize(
    "pair",
    ["edema oedema", "abscess abscesses", "psychosis psychoses", "tumours Tumor", "TIA TIAs"],
)
def test_either_form_on_a_list_stands_for_the_other(pair):
    for listed, used in pair.split(), reversed(pair.split()):
        assert corrected(f"Much {used} here", [used], never=[listed]) == []
        assert corrected(f"Much {used} here", [], always=[listed]) == [(used, "Disease")]


def links(document, **lists):
    [found] = pickle.loads(pickle.dumps(AlwaysNever(**lists)))([document])
    return [(m.text, m.concept, m.concept_name, m.concept_score) for m in found.mentions]


GOUT = "MESH:D006073", "Gout", 1.0


@pytest.mark.parametrize(
    "content",
    [
        "tofu toe\tMESH:D006073\nzor\n",
        "name\tconcept\r\n\r\n tofu toe \t d006073 \tGout\r\nzor\t\t\r\n\t\t\r\n",
        '"name","id"\n"tofu toe","MESH:D006073"\n"zor",\n,\n',
        "Tofu toes;D006073\nzor;\ntofu toe",
        "My list\n\n Concept \t Name \nD006073\ttofu toe\n\tzor",
        "tofu toe    MESH:D006073\nzor",
    ],
)
def test_a_line_gives_a_concept_however_the_file_was_saved(tmp_path, content):
    (tmp_path / "always.txt").write_text(content, "utf-8-sig", newline="")
    found = links(marked("Tofu toe, a name and zor"), always=tmp_path / "always.txt")
    assert found == [("Tofu toe", *GOUT), ("zor", None, None, None)]


def test_an_unknown_id_is_named_with_its_file_and_line(tmp_path):
    (tmp_path / "always.txt").write_text("gout\n\nzor\tMESH:D0000001\n")
    with pytest.raises(RnnnerError, match="always.txt, line 3: no concept .*'MESH:D0000001'"):
        AlwaysNever(tmp_path / "always.txt")


def test_a_concept_reaches_the_short_form_but_not_a_longer_mention():
    document = marked("Tofu toe ([TT]) and [bad tofu toe]. [TT] hurts.")
    assert links(document, always={"tofu toe": "D006073"}) == [
        ("Tofu toe", *GOUT),
        ("TT", *GOUT),
        ("bad tofu toe", None, None, None),
        ("TT", *GOUT),
    ]


def test_a_concept_may_be_several_none_or_the_users_own():
    both = "MESH:D006073|MESH:D001249", "Gout|Asthma", 1.0
    found = links(marked("zor, zar"), always=[("zor", "D006073|D001249"), ("zar", "-")])
    assert found == [("zor", *both), ("zar", None, None, 1.0)]
    own = Vocabulary.of([Term(("317009",), "Zor disease")])
    [found] = AlwaysNever(["zor\t317009"], vocabulary=lambda: own)([marked("zor")])
    assert found.mentions[0].concept == "317009"


def test_links_only_adds_no_mention_and_drops_the_other_links():
    document = Document(
        "", "zor, zor, flu", (Mention(0, 3, "zor", "D"), Mention(10, 13, "flu", "D", concept="X:1"))
    )
    found = links(document, always={"zor": "D006073"}, links_only=True)
    assert found == [("zor", *GOUT), ("flu", None, None, None)]


def test_a_list_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(name_lists, "MOST_NAMES", 2)
    with pytest.raises(RnnnerError, match="has 3 names; the limit is 2"):
        AlwaysNever(["a", "b", "c"])


def test_a_listed_concept_wins_over_the_linker_wherever_lists_are_taken(tmp_path, monkeypatch):
    def command(line):
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        return [m.get("concept") for m in json.loads(result.stdout)["mentions"]]

    monkeypatch.chdir(tmp_path)
    text, always = "He has asthma, psoriasis and epilepsy.", {"asthma": "D006073", "psoriasis": "-"}
    expected = [GOUT[0], None, "MESH:D004827"]
    (tmp_path / "always.txt").write_text("asthma\tD006073\npsoriasis\t-\n")
    (tmp_path / "note.txt").write_text(text)
    assert [m.concept for m in rnnner.load(link=True, always=always).tag(text)] == expected
    assert command("tag note.txt --link --always always.txt") == expected
    rnnner.write(rnnner.load(link=True).tag_documents([Document("1", text)]), "linked.jsonl")
    assert command("link linked.jsonl --always always.txt") == expected

    (tmp_path / "terms.tsv").write_text("id\tname\nL:1\tWheeze\nL:2\tEpilepsy\n")
    own = rnnner.load(vocabulary="terms.tsv", always=["asthma\tL:1"]).tag(text)
    assert (own[0].concept_name, own[-1].concept) == ("Wheeze", "L:2")
    with pytest.raises(RnnnerError, match="always.txt, line 1: no concept"):
        rnnner.load(vocabulary="terms.tsv", always="always.txt")

    nlp = pytest.importorskip("spacy").blank("en")
    import_module("rnnner.integrations.spacy_component")  # as its entry point would
    nlp.add_pipe("rnnner", config={"link": True, "always": always})
    assert [entity._.concept for entity in nlp(text).ents] == expected
