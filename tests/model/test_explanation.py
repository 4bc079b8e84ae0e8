"""An explanation's numbers are those that tag, and follow from each other by the equations."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import rnnner
from rnnner import RnnnerError
from rnnner.model import model as model_module
from rnnner.model.best_paths import best_paths
from rnnner.model.tags import TagSet
from rnnner.nn import CRF
from rnnner.text.schemes import chunks
from tests.model import toy
from tests.nn import naive

TEXT = "We treated Wilson disease (WD) in Zxqy. Some had WD. On gout"
SAVED = sorted(Path(__file__).with_name("saved").glob("v*.rnnner"))
KINDS = ["nn we", "nn ce", "rnn we+ce", "gru we", "lstm ce", "lstm we+ce"]


def trained(kind):
    encoder, features = kind.split()
    config = rnnner.Config.paper(encoder=encoder, features=features, epochs=8, **toy.SMALL)
    return rnnner.train(toy.corpus(), None, config)


@pytest.fixture(scope="module", params=KINDS + SAVED, ids=lambda kind: getattr(kind, "name", kind))
def tagger(request):
    return trained(request.param) if request.param in KINDS else rnnner.load(request.param)


def test_the_scores_are_those_that_tagging_decodes(tagger, monkeypatch):
    found, seen, decode = tagger.explain(TEXT), [], model_module.scored_spans
    monkeypatch.setattr(model_module, "scored_spans", lambda *a: seen.append(a[1]) or decode(*a))
    assert tagger.tag(TEXT) == found.mentions
    assert_array_equal(*seen, found.scores)


def test_the_path_spells_the_mentions_and_the_marginals_bound_their_scores(tagger):
    found = tagger.explain("We treated Wilson disease in adults.")
    ((first, end, kind),), (mention,) = chunks(found.path), found.mentions
    span = found.spans[first][0], found.spans[end - 1][1], kind
    assert span == (mention.start, mention.end, mention.type)
    marginal = found.marginals[end - 1, found.tags.index(found.path[end - 1])]
    assert found.paths[0].probability - 1e-9 <= mention.score
    assert mention.score <= marginal + 1e-9 or tagger.config.scheme == "bio"


def test_marginals_and_paths_follow_from_the_scores_and_transitions(tagger):
    found = tagger.explain("On Wilson disease")
    rules = tagger._model.tags.rules
    z, A = naive.ruled(found.scores.astype(float), found.transitions, rules)
    assert_allclose(found.marginals, naive.marginals(z, A)[1], atol=1e-9)
    paths, probabilities = naive.path_probabilities(z, A)
    order = np.argsort(-probabilities)[:5]
    assert [path.tags for path in found.paths] == [[found.tags[k] for k in paths[n]] for n in order]
    assert_allclose([path.probability for path in found.paths], probabilities[order], rtol=1e-8)


def test_the_gates_give_the_hidden_vector_and_that_gives_the_scores(tagger):
    found, weights = tagger.explain("We treated gout in adults."), tagger._model.weights
    gates, h = found.gates, found.hidden
    if tagger.config.encoder == "lstm":
        assert list(gates) == ["input", "forget", "output", "candidate", "memory"]
        assert_allclose(h, gates["output"] * gates["memory"], atol=1e-6)
        i, f, _, g, _ = (gate[:, 0] for gate in gates.values())
        c = weights["encoder.initial_left"][0, h.shape[2] :]
        for t in range(len(h)):
            c = c * f[t] + g[t] * i[t]
            assert_allclose(np.tanh(c), gates["memory"][t, 0], atol=1e-5)
    elif tagger.config.encoder == "gru":
        assert list(gates) == ["update", "reset", "candidate"]
        z, g = gates["update"][:-1, 1], gates["candidate"][:-1, 1]
        assert_allclose(h[:-1, 1], z * g + (1 - z) * h[1:, 1], atol=1e-6)
    else:
        assert gates == {}
    z = h.reshape(len(h), -1) @ weights["output.W"] + weights["output.b"]
    assert_allclose(z, found.scores, atol=1e-4)


def test_unknown_words_and_the_ngrams_that_won(tagger):
    found, (config, vocabulary, _, _) = tagger.explain("On asthma Zxqy ж"), tagger._model
    assert found.unknown == ([False, False, True, True] if config.uses_words else None)
    if not config.uses_chars:
        assert found.ngrams is None
        return
    assert set(found.ngrams[3]) == {"‹�›"}
    M, W = (tagger._model.weights[f"chars.{name}"] for name in "MW")
    windows, alphabet = ["‹as", "ast", "sth", "thm", "hma", "ma›"], "‹›�" + vocabulary.chars
    q = np.array([M[[alphabet.index(c) for c in window]].ravel() for window in windows])
    assert found.ngrams[1] == [windows[m] for m in (q @ np.vstack(np.hsplit(W, 3))).argmax(axis=0)]


def test_all_of_it_is_strict_json(tagger):
    found = tagger.explain(TEXT)
    plain = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert plain["path"] == found.path and plain["scores"] == found.scores.tolist()
    assert len(plain["offsets"]) == 4


def test_marks_are_named_and_later_stages_reach_the_mentions():
    found = rnnner.load(SAVED[0], never=["gout"]).explain(TEXT)
    assert found.marks[found.tokens.index("WD")][:2] == ["acronym", "short form"]
    assert found.path[-1] == "S-Disease" and "gout" not in [m.text for m in found.mentions]
    assert str(found.changes[-1]).startswith('"gout" (Disease) was dropped by a later stage')


def test_the_cut_off_and_the_rules_are_named_where_they_change_the_best_path():
    model = rnnner.load(SAVED[0])._model
    strict = rnnner.Tagger(model._replace(config=replace(model.config, least_score=1.0)))
    found = strict.explain("On gout")
    ((action, *span, cause),) = found.changes
    assert (found.mentions, action, span) == ([], "dropped", [3, 7, "gout", "Disease"])
    assert "cut-off of 1" in cause and found.to_dict()["changes"][0]["cause"] == cause
    assert rnnner.Tagger(model).explain("On gout").changes == []

    model.weights["output.b"][0, model.tags.ids["S-Disease"]] += 100  # every token is a mention
    causes = {change.cause for change in rnnner.Tagger(model).explain("On (gout").changes}
    assert causes == {"by the rule that brackets go in pairs"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no tokens"),
        (["gout"], "explain takes a string, not list$"),
        ("a " * 501, "up to 500 tokens, not 501"),
        ("a" * 10_001, "up to 10,000 characters"),
    ],
    ids=["empty", "list", "tokens", "characters"],
)
def test_what_cannot_be_explained_is_refused(text, words):
    with pytest.raises(RnnnerError, match=words):
        rnnner.load(SAVED[0]).explain(text)


@pytest.mark.parametrize("scale", [0, 1])  # all tie; none does
@pytest.mark.parametrize("scheme", ["bio", "bioes"])
def test_the_best_paths_through_two_sentences_are_all_the_legal_ones_in_order(scheme, scale):
    rng, tags = np.random.default_rng(0), TagSet(["X"], scheme)
    K = len(tags.names)
    crf, z = (
        CRF(scale * rng.normal(size=(K, K)), tags.rules, fast=True),
        scale * rng.normal(size=(5, K)),
    )
    parts = (naive.ruled(part, crf.A.value, tags.rules) for part in (z[:2], z[2:]))
    each = (zip(*naive.path_probabilities(*part)) for part in parts)
    expected = {a + b: p * q for (a, p), (b, q) in product(*each) if p * q}
    found = list(best_paths(crf, z, np.array([0, 2, 5]), 1000))
    assert len(found) == len(expected) and dict(found) == pytest.approx(expected)
    assert [p for _, p in found] == sorted((p for _, p in found), reverse=True)
    assert list(found[0][0]) == crf.viterbi(z, [0, 2, 5]).tolist()
    few = [p for _, p in best_paths(crf, z, np.array([0, 2, 5]), 2)]
    assert few == [p for _, p in found[:2]]
