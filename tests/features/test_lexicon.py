import random

import rnnner
from rnnner import Document
from rnnner.features.lexicon import Lexicon
from rnnner.text.analysis import Analysis
from tests.model import toy


def places(names, *texts):
    found = Lexicon.of(names).places(Analysis([Document("", text) for text in texts]))
    return "".join(".SFML"[place] for place in found)


def test_the_longest_name_is_marked_whatever_its_spelling():
    names = ["tumor", "Sjogren syndrome", "bone tumor", "WAS"]
    assert places(names, "Sjögren's syndrome was WAS, bone tumours") == "FMML.S.FL"


def test_no_name_runs_from_one_document_into_the_next():
    assert places(["breast cancer"], "Of the breast", "cancer is rare") == "......"


def test_the_hashes_agree_with_a_search_of_the_list():
    rng, alphabet = random.Random(0), ["ab", "cd", "ef", "gh"]
    names = {tuple(rng.choices(alphabet, k=rng.randint(2, 5))) for _ in range(40)}
    words, expected = rng.choices(alphabet, k=500), ""
    while len(expected) < len(words):
        rest = tuple(words[len(expected) :])
        length = max((len(name) for name in names if rest[: len(name)] == name), default=0)
        expected += "F" + "M" * (length - 2) + "L" if length else "."
    assert places(map(" ".join, names), " ".join(words)) == expected


def test_a_string_names_a_file_and_the_model_holds_no_readable_list(tmp_path):
    (tmp_path / "names.txt").write_text("brain fog\n")
    lexicon = str(tmp_path / "names.txt")
    rnnner.train(toy.corpus(), None, toy.config(epochs=1), lexicon=lexicon).save(tmp_path / "m")
    saved = rnnner.load(tmp_path / "m")._model.vocabulary.lexicon
    assert saved.hashes.tolist() == Lexicon.of(["brain fog"]).hashes.tolist()
