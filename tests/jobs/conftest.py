from dataclasses import replace

import pytest

import rnnner
from rnnner import Document, Mention
from tests.jobs.running import SENTENCES


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The file of a tiny model that knows gout."""
    documents = []
    for text in SENTENCES:
        start = text.find("gout")
        mentions = (Mention(start, start + 4, "gout", "Disease"),)
        documents.append(replace(Document("", text), mentions=mentions if start >= 0 else ()))
    config = rnnner.Config.paper(hidden=8, word_size=8, word_init="random", rate=0.5, epochs=5)
    path = tmp_path_factory.mktemp("model") / "gout.rnnner"
    rnnner.train(documents * 10, None, config).save(path)
    return path
