"""An invented corpus that a tiny model learns in a moment."""

from itertools import product

from rnnner import Config, Document, Mention

DISEASES = ["gout", "asthma", "Wilson disease", "breast cancer", "beta-thalassemia"]
DRUGS = ["aspirin", "zinc acetate"]
FRAMES = ["{} is rare.", "We treated {} in adults.", "Some had {}. Others were well.", "On {}"]
SMALL = {"hidden": 12, "word_size": 8, "char_size": 4, "char_filters": 6, "word_init": "random"}


def corpus(**names):
    documents = [Document("none", "Most adults were well, and the rest is rare.")]
    for kind, group in (names or {"Disease": DISEASES}).items():
        for name, frame in product(group, FRAMES):
            start = frame.index("{")
            mention = Mention(start, start + len(name), name, kind)
            documents.append(Document(str(len(documents)), frame.format(name), (mention,)))
    return documents


def genres():
    """Two corpora that share a sentence. Only the second takes its "pain" for a disease."""

    def document(opening, names):
        text = f"{opening} Some had pain. On gout"
        mentions = (Mention(text.index(n), text.index(n) + len(n), n, "Disease") for n in names)
        return Document(opening, text, tuple(mentions))

    return (
        [document(f"A gene, exon {n}.", ["gout"]) for n in range(10)],
        [document(f"A dose, mg {n}.", ["pain", "gout"]) for n in range(10)],
    )


def config(**changes):
    quick = {"freeze_words": False, "batch_size": 2, "rate": 0.02, "dropout": 0.1, "epochs": 15}
    return Config.modern(**SMALL | quick | changes)
