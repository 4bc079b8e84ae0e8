"""The stage, and its cases in `cases/meaning`, which are model-labelled."""

import json
import pickle
import re
from dataclasses import fields, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.assertion.lexicon import PHRASES
from rnnner.assertion.marking import load_marker
from rnnner.assertion.screening import screen
from rnnner.text.document import ASSERTIONS, CONTEXTS, Document, Mention
from tests.assertion import test_context, test_layout
from tests.assertion.notation import bare, lines, mark, parse

SENTENCES = Path(__file__).parents[1] / "cases/meaning/sentences.jsonl"
CASES = [json.loads(line) for line in SENTENCES.read_text(encoding="utf-8").splitlines()]
CASES = [case for case in CASES if case["kind"] in ("assertion", "context")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_a_case_with_its_spans_given(case):
    text, expected = case["text"], case["mentions"]
    spans = [re.search(re.escape(mention["text"]), text).span() for mention in expected]
    mentions = tuple(Mention(start, end, text[start:end], "Disease") for start, end in spans)
    for found, wanted in zip(mark(Document("d", text, mentions)).mentions, expected, strict=True):
        assert {field: getattr(found, field) for field in wanted} == wanted


def test_a_scope_ends_with_the_title_or_a_passage():
    document = parse("Life without [-pain] [Arthritis] is common")
    assert mark(document) != document
    for parted in replace(document, title_end=17), replace(document, passages=((0, 17, "title"),)):
        assert mark(parted) == parted


def test_a_title_is_no_entry_of_the_medical_history():
    document = replace(parse("[Hypertension]. It is common."), title_end=13)
    assert mark(document) == document


def test_no_document_affects_another_in_its_batch():
    written = [*test_layout.FORMS, *test_layout.LISTS, *test_layout.CRITERIA]
    written += ["Exclusion criteria:", "[Gout]", "[Gout]:", "No", "", "...", "Denies:", "- [gout]"]
    documents = [parse(text) for text in written + lines(test_context.PAST)]
    assert load_marker()([bare(document) for document in documents]) == documents


def test_mentions_may_overlap_and_come_in_any_order_and_keep_their_fields():
    text = "diverticulosis without diverticulitis"
    inner = Mention(23, 37, text[23:], "Disease", 0.5, "MESH:D004238", section="Results")
    outer = Mention(0, 37, text, "Disease")
    assert mark(Document("d", text, (inner, outer, inner))).mentions == (
        replace(inner, assertion="negated"),
        replace(outer, assertion="affirmed"),
        replace(inner, assertion="negated"),
    )


def test_every_other_field_is_kept():
    others = {field.name: field.name for field in fields(Mention)[2:]}
    document = Document("d", "gout", (Mention(0, 4, **others),))
    assert bare(mark(document)) == bare(document)


def test_marking_again_replaces_an_old_context():
    stale = parse("She has [-gout|family].")
    assert load_marker()([stale]) == [parse("She has [gout].")]


def test_the_stage_pickles():
    document = parse("No [-gout].")
    assert pickle.loads(pickle.dumps(load_marker()))([document]) == [document]


def unscreened(reading, items):
    return np.arange(len(reading.openings)), screen(reading, items)[1]


PIECES = [" ".join(phrase) for phrase in {sense: p for p, sense in PHRASES.items()}.values()]
PIECES += [".", "\n", "\n\n", "\r", "\n- ", "\t", ":", ":\n", "1.", "NO", "nitric", *["gout"] * 20]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.data())
def test_any_words_and_spans_are_marked(words, data):
    text = " ".join(words)
    offset = st.integers(0, len(text))
    spans = [match.span() for match in re.finditer("gout", text)]
    spans += map(sorted, data.draw(st.lists(st.tuples(offset, offset), max_size=2)))
    mentions = tuple(Mention(start, end, text[start:end], "Disease") for start, end in spans)
    marked = mark(Document("d", text, mentions))
    assert bare(marked).mentions == mentions
    with patch("rnnner.assertion.marking.screen", unscreened):
        assert mark(Document("d", text, mentions)) == marked
    assert {mention.assertion for mention in marked.mentions} <= set(ASSERTIONS)
    assert {mention.context for mention in marked.mentions} <= {None, *CONTEXTS}
