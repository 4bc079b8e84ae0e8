"""Every name that `rnnner data` knows, and the files behind it."""

from typing import NamedTuple

from rnnner.datasets.corpora import CORPORA, SPLITS, parse_name
from rnnner.datasets.sources import SOURCES
from rnnner.errors import RnnnerError


class Entry(NamedTuple):
    kind: str
    description: str
    files: tuple[str, ...]


def _under(*folders: str) -> tuple[str, ...]:
    return tuple(file for file in SOURCES if file.startswith(folders))


def _corpus_files(name: str) -> tuple[str, ...]:
    corpus, splits = parse_name(name)
    return tuple(dict.fromkeys(file for split in splits for file in corpus.files[split]))


def _word2vec(*names: str) -> tuple[str, ...]:
    return tuple(f"sahu-anand/word2vec/{name}.txt" for name in names)


# A list of words, then the matrices that stand side by side. Row i is the vector of word i.
VECTORS = {
    "paper": _word2vec("vocab", "skipgram_25d", "cbow_25d"),
    "paper-50d": _word2vec("vocab", "skipgram_50d"),
}
LEXICONS = {"medic": "lexicon/medic_06Jul2012.txt"}
CATALOGUE = {
    **{name: Entry("corpus", c.description, _corpus_files(name)) for name, c in CORPORA.items()},
    "paper": Entry("vectors", "Sahu & Anand's 25-d skip-gram and 25-d CBOW", VECTORS["paper"]),
    "paper-50d": Entry("vectors", "Sahu & Anand's 50-d skip-gram", VECTORS["paper-50d"]),
    "medic": Entry("lexicon", "MEDIC disease vocabulary of July 2012", (LEXICONS["medic"],)),
    "paper-outputs": Entry(
        "output",
        "six of Sahu & Anand's conlleval files",
        _under("sahu-anand/results/", "sahu-anand/multi_results/"),
    ),
    "text": Entry("text", "21M unlabelled biomedical words; mirror only", _under("text/")),
    "text-recent": Entry("text", "1.3M recent words; mirror only", _under("text-recent/")),
    "text-more": Entry("text", "33M words on trials and cancer; mirror only", _under("text-more/")),
    "wider": Entry("annotations", "labelled text of other kinds; mirror only", _under("wider/")),
    "bc8": Entry("annotations", "159 BioCreative VIII abstracts; mirror only", _under("bc8/")),
    "medmentions": Entry(
        "annotations", "MedMentions as tokens; mirror only", _under("medmentions/")
    ),
    "negation": Entry(
        "annotations", "BioScope, ConText, MACCROBAT; mirror only", _under("negation/")
    ),
    "vocabularies": Entry("lexicon", "MeSH, Mondo and HPO; mirror only", _under("vocabulary/")),
}


def files_of(name: str) -> tuple[str, ...]:
    """The files behind a name of the catalogue, or behind one split of a corpus."""
    if name in CATALOGUE:
        return CATALOGUE[name].files
    if name.partition(":")[0] in CORPORA:
        return _corpus_files(name)
    raise RnnnerError(
        f"{name}: no such dataset; choose from {', '.join(CATALOGUE)} "
        f"(a corpus may end in :{', :'.join(SPLITS)})"
    )
