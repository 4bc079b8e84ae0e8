"""A step: gensim's vectors from the text, tokens and settings that ours are made with."""

from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from experiments.models.data import FILES, documents, lines, text_files
from rnnner.word2vec.learning import Settings
from rnnner.word2vec.wordfile import write_words


def learn_with_gensim(output: str, **settings: Any) -> dict[str, Any]:
    from experiments.bench.embed import word2vec

    with TemporaryDirectory() as folder:
        tokenised = Path(folder, "words")
        write_words(chain(lines(text_files()), documents("ncbi:train")), tokenised)
        vectors = word2vec(tokenised, Settings(**settings))
    vectors.save_word2vec_format(str(FILES / output), binary=True)
    return {"words": len(vectors)}
