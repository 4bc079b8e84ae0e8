"""What a linker can answer: each concept, then each set of concepts that one name stood for."""

from collections.abc import Iterable

from rnnner.concepts.vocabulary import Concept, Vocabulary


class Labels:
    def __init__(self, vocabulary: Vocabulary, sets: list[list[int]]) -> None:
        self.vocabulary, self.sets, self.lines = vocabulary, sets, vocabulary.lines
        self.find, self.main_id, self.row = vocabulary.find, vocabulary.main_id, vocabulary.row

    def __len__(self) -> int:
        return len(self.lines) + len(self.sets)

    def concepts(self, labels: Iterable[int], wording: str = "") -> tuple[Concept, ...]:
        """The concepts of these labels, each once."""
        single = len(self.lines)
        rows = (row for k in labels for row in ([k] if k < single else self.sets[k - single]))
        return tuple(self.vocabulary.concept(row, wording) for row in dict.fromkeys(rows))

    def written(self, labels: tuple[int, ...]) -> tuple[str | None, str | None]:
        """Their ids and their names, each joined by bars."""
        concepts = self.concepts(labels)
        return "|".join(c.id for c in concepts) or None, "|".join(c.name for c in concepts) or None
