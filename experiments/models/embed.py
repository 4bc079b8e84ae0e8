"""A step: skip-gram vectors from the unlabelled text and NCBI's training text."""

from typing import Any

from experiments.models.data import FILES, text_files
from rnnner.formats.vectors import write_vectors
from rnnner.word2vec.learning import Settings, embed


def learn_vectors(output: str, **settings: Any) -> dict[str, Any]:
    vectors = embed(*text_files(), "ncbi:train", settings=Settings(**settings))
    write_vectors(vectors, FILES / output, binary=True)
    return {"words": len(vectors.words)}
