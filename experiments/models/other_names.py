"""Names of other things that may hold a disease's word: "tumor necrosis factor".

They come from MedMentions, whose annotators gave each mention a UMLS semantic type.
"""

import re
from collections import Counter
from collections.abc import Iterator

from experiments.models.names import name_key
from rnnner.datasets.catalogue import files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.model.corrections import NameList
from rnnner.text.batching import batches
from rnnner.text.document import Document, Span

_IN_ANY_CASE = "T005", "T007", "T116"  # viruses, bacteria, proteins
_IN_TITLE_CASE = "T060", "T092", "T093", "T094", "T170"  # tests, organisations, instruments
_FEWEST_TITLES = 3  # that end in a word, for any title that ends in it to count


class OtherNames:
    """Those that MedMentions lists, and titles that end as its titles do: "... Inventory"."""

    def __init__(self, diseases: list[str]) -> None:
        known = set(map(name_key, diseases))
        found = {
            (m.text, m.type in _IN_TITLE_CASE)
            for file in files_of("medmentions")
            for document in read(fetch(file))
            for m in document.mentions
            if (m.type in _IN_ANY_CASE or (m.type in _IN_TITLE_CASE and _is_title(m.text)))
            and 1 < len(key := name_key(m.text)) < 10
            and key not in known
        }
        self.names = sorted({name for name, _ in found})
        self._listed = NameList(self.names)
        endings = Counter(name.split()[-1] for name, is_title in found if is_title)
        heads = [word for word, n in endings.items() if n >= _FEWEST_TITLES and len(word) > 3]
        # After a word in lower case, so that a heading in title case is not taken for one.
        self._titles = re.compile(
            rf"(?<=[a-z] )(?:[A-Z][\w'’-]*(?: and)? ){{1,7}}(?:{'|'.join(map(re.escape, heads))})\b"
        )

    def find(self, documents: list[Document]) -> Iterator[list[Span]]:
        for batch in batches(documents):
            for document, spans in zip(batch, self._listed.find(batch)):
                yield spans + [title.span() for title in self._titles.finditer(document.text)]


def _is_title(name: str) -> bool:
    return name[0].isupper() and name.split()[-1].istitle()
