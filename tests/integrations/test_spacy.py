import configparser
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, Span

import rnnner
from rnnner.integrations import spacy_component

ROOT = Path(__file__).parents[2]
MODEL = str(ROOT / "tests/model/saved/v1.rnnner")
TEXTS = ["On gout", "", "We found no gout in adults.", "We treated  Wilson disease\nin adults."]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("rnnner", config={"model": MODEL} | config)
    return nlp


def found(doc):
    return [
        (e.start_char, e.end_char, e.label_, round(e._.score, 3), e._.assertion) for e in doc.ents
    ]


def marking(*spans, batches=None):
    """A component that finds these spans, each with the concept D1."""

    def stage(batch):
        if batches is not None:
            batches.append(len(batch))
        mentions = tuple(rnnner.Mention(a, b, "", "Disease", 0.5, "D1") for a, b in spans)
        return [replace(document, mentions=mentions) for document in batch]

    nlp = pipeline()
    nlp.get_pipe("rnnner")._stages = [stage]
    return nlp


def test_entities_are_the_taggers_mentions_in_any_number_of_processes():
    expected = [
        [(m.start, m.end, m.type, round(m.score, 3), m.assertion) for m in mentions]
        for mentions in rnnner.load(MODEL, assertions=True).tag_texts(TEXTS)
    ]
    assert [m[-1] for m in expected[2]] == ["negated"]
    nlp = pipeline(assertions=True)
    assert [found(nlp(text)) for text in TEXTS] == expected
    assert list(map(found, nlp.pipe(TEXTS, n_process=2, batch_size=1))) == expected
    assert list(map(found, pickle.loads(pickle.dumps(nlp)).pipe(TEXTS))) == expected


def test_pipe_batches():
    batches = []
    assert len(list(marking(batches=batches).pipe(["a"] * 5, batch_size=3))) == 5
    assert batches == [3, 2]


def test_mentions_that_cut_tokens_are_kept_exactly():
    doc = marking((3, 7), (8, 12), (14, 17))("In T1DM+T2DM xCOPy now")
    assert doc.text == "In T1DM+T2DM xCOPy now"
    assert [e.text for e in doc.ents] == [s.text for s in doc.spans["rnnner"]]
    assert [(e.text, e.kb_id_, e._.concept) for e in doc.ents] == [
        (name, "D1", "D1") for name in ("T1DM", "T2DM", "COP")
    ]
    assert not doc.has_annotation("DEP") and not doc.has_annotation("SENT_START")


@pytest.mark.parametrize("parsed", [False, True])
def test_other_components_work_survives_a_split(parsed):
    nlp = marking((4, 8))
    structure = {"sent_starts": [True, False, True, False]}
    if parsed:
        structure = {"heads": [0, 0, 3, 3], "deps": ["ROOT", "obj", "nsubj", "ROOT"]}
    words, tags = ["Had", "goutish", "Ann", "left"], ["VB", "JJ", "NNP", "VB"]
    doc = Doc(nlp.vocab, words, tags=tags, ents=["B-X", "I-X", "B-PERSON", "O"], **structure)
    doc.spans["people"] = [Span(doc, 2, 3, "PERSON")]
    doc = nlp(doc)
    assert [(e.text, e.label_) for e in doc.ents] == [("gout", "Disease"), ("Ann", "PERSON")]
    assert [(s.text, s.label_) for s in doc.spans["people"]] == [("Ann", "PERSON")]
    assert [token.tag_ for token in doc] == ["VB", "JJ", "JJ", "NNP", "VB"]
    assert [sentence.text for sentence in doc.sents] == ["Had goutish", "Ann left"]
    assert not parsed or [token.head.i for token in doc] == [0, 0, 1, 4, 4]


def test_a_saved_pipeline_stands_alone_and_is_found_by_its_entry_point(tmp_path):
    model = shutil.copy(MODEL, tmp_path / "mine.rnnner")
    pipeline(model=str(model)).to_disk(tmp_path / "saved")
    os.remove(model)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")

    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    entry = setup["options.entry_points"]["spacy_factories"].strip()
    assert entry.endswith(f"{spacy_component.__name__}:make_component")
    installed = tmp_path / "rnnner-0.dist-info"  # as pip would write it
    installed.mkdir()
    (installed / "METADATA").write_text("Name: rnnner\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(f"[spacy_factories]\n{entry}\n")
    script = (
        "import spacy, sys; spacy.blank('en').add_pipe('rnnner');"
        "assert 'numba' not in sys.modules;"
        "print(spacy.load('saved')('On gout').ents)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.stdout == b"(gout,)\n", done.stderr


def test_codes_and_context_are_on_the_span():
    nlp = pipeline(model="general", codes=["orphanet"], assertions=True)
    [entity] = nlp("Her mother had Wilson disease.").ents
    assert (entity._.codes, entity._.context) == ({"orphanet": ["905"]}, "family")
