"""What a corpus holds (Tables 3 and 4 of Doğan & Lu), and what is amiss in it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from operator import itemgetter
from typing import Any

from rnnner.scoring.pairing import squeezed
from rnnner.text.code_points import code_points
from rnnner.text.document import Document
from rnnner.text.sentences import sentence_tokens
from rnnner.text.tokens import token_spans


@dataclass
class _Tally:
    sizes: Counter[str] = field(default_factory=Counter)
    names: Counter[tuple[str, str]] = field(default_factory=Counter)  # (type, text), case kept

    def as_dict(self) -> dict[str, Any]:
        by_type: dict[str, dict[str, int]] = {}
        for (kind, _), count in sorted(self.names.items()):
            row = by_type.setdefault(kind, {"mentions": 0, "unique_mentions": 0})
            row["mentions"] += count
            row["unique_mentions"] += 1
        sizes = ("documents", "sentences", "sentences_with_mentions", "tokens")
        return {
            **{size: self.sizes[size] for size in sizes},
            "mentions": self.names.total(),
            "unique_mentions": len({text for _, text in self.names}),
            "by_type": by_type,
        }


def corpus_statistics(splits: Iterable[tuple[str, Iterable[Document]]]) -> dict[str, Any]:
    """Counts for all (name, documents) together and for each; then the faults.

    Documents are copies if their texts are equal, spacing aside. No document is kept in memory.
    """
    total, tallies = _Tally(), defaultdict[str, _Tally](_Tally)
    copies: defaultdict[bytes, list[dict[str, str]]] = defaultdict(list)
    texts_of_id: defaultdict[str, set[bytes]] = defaultdict(set)
    cut_words = []
    for split, documents in splits:
        tally = tallies[split]
        for document in documents:
            sizes, names = _sizes(document), [(m.type, m.text) for m in document.mentions]
            for target in (total, tally):
                target.sizes.update(sizes)
                target.names.update(names)
            where = {"split": split, "document": document.id}
            if text := squeezed(document.text):
                digest = blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
                copies[digest].append(where)
                texts_of_id[document.id].add(digest)
            cut_words += [
                {**where, "start": m.start, "end": m.end, "text": m.text}
                for m in document.mentions
                if _inside_word(document, m.start) or _inside_word(document, m.end)
            ]
    repeated = [(group, len({copy["split"] for copy in group})) for group in copies.values()]
    return {
        **total.as_dict(),
        "splits": {split: tally.as_dict() for split, tally in tallies.items()},
        "duplicate_documents": [group for group, homes in repeated if homes < len(group)],
        "shared_between_splits": [group for group, homes in repeated if homes > 1],
        "ids_with_different_texts": [id for id, texts in texts_of_id.items() if len(texts) > 1],
        "spans_cutting_a_word": cut_words,
    }


def _sizes(document: Document) -> dict[str, int]:
    sentences = [sentence for sentence in sentence_tokens(document) if sentence]
    spans = [(sentence[0][0], sentence[-1][1]) for sentence in sentences]
    homes = {bisect_right(spans, m.start, key=itemgetter(1)) for m in document.mentions}
    return {
        "documents": 1,
        "sentences": len(sentences),
        "sentences_with_mentions": len(homes - {len(spans)}),
        "tokens": sum(map(len, sentences)),
    }


def _inside_word(document: Document, offset: int) -> bool:
    """Whether one token holds the characters on both sides of `offset`."""
    starts, ends = token_spans(code_points(document.text[max(0, offset - 1) : offset + 1]))
    return (ends - starts).tolist() == [2]
