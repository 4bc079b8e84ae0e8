from rnnner.scoring.statistics import corpus_statistics
from tests.scoring.marked import marked


def test_counts_keep_case_and_types_apart():
    text = "[Gout|A] and [gout|A] hurt. It passed. Then [gout|B] and [gout|A] came."
    stats = corpus_statistics([("all", [marked(text), marked("", "2")])])
    assert (stats["documents"], stats["sentences"], stats["sentences_with_mentions"]) == (2, 3, 2)
    assert (stats["tokens"], stats["mentions"], stats["unique_mentions"]) == (14, 4, 2)
    assert stats["by_type"]["A"] == {"mentions": 3, "unique_mentions": 2}


def test_faults_are_reported():
    train = [marked("[Gout]-like.", "1"), marked("Gout - like .", "2"), marked("[Flu]s", "3")]
    test = [marked("Flus", "4"), marked("Pseudo[gout]", "1")]
    stats = corpus_statistics([("train", train), ("test", test)])

    def ids(entries):
        return [entry["document"] for entry in entries]

    assert list(map(ids, stats["duplicate_documents"])) == [["1", "2"]]
    assert list(map(ids, stats["shared_between_splits"])) == [["3", "4"]]
    assert stats["ids_with_different_texts"] == ["1"]
    assert [span["text"] for span in stats["spans_cutting_a_word"]] == ["Flu", "gout"]
