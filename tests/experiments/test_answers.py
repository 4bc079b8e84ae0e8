from dataclasses import replace

import pytest

from experiments import wider
from experiments.answers.measures import Measures, f1, share
from experiments.answers.mesh import Mesh
from rnnner import Document


def test_the_parts_of_a_wider_set_share_no_document(mirror):
    kept, held = ({d.id for d in wider.documents("chia", part)} for part in ("kept", "held"))
    assert len(kept) + len(held) == 1052 and len(held) > 300 and not kept & held


def test_ancestors_follow_tree_numbers_and_the_longest_name_wins(mirror):
    mesh = Mesh()
    assert "D008107" in mesh.lineage("D006527")  # Wilson disease is a liver disease
    assert "D009369" not in mesh.lineage("D009471")  # neuromyelitis optica is no neoplasm
    assert list(mesh.long_names_in("Severe acute malnutrition, and gout")) == [
        "severe acute malnutrition"
    ]


def test_spans_score_in_full_only_if_all_are_found(mirror):
    gold = {d.text: d for d in wider.documents("neurotrialner", "held")}
    whole = Measures(lambda texts: [gold[text] for text in texts])
    first = Measures(lambda ts: [replace(gold[t], mentions=gold[t].mentions[:1]) for t in ts])
    assert f1(whole.spans("neurotrialner")) == pytest.approx(100, abs=0.5)
    precision, recall = map(share, first.spans("neurotrialner"))
    assert precision == 100 and 10 < recall < 40


def test_a_tagger_that_finds_nothing_is_never_right_and_never_wrong(mirror):
    measures = Measures(lambda texts: [Document("", text) for text in texts])
    right, wrong = measures.short_forms()
    assert len(right) > 200 and share(right) == share(wrong) == share(measures.listed()) == 0
