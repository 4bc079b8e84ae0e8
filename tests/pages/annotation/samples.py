from dataclasses import replace

from tests.scoring.marked import marked

SPECIFIC, CLASS, MODIFIER = "SpecificDisease", "DiseaseClass", "Modifier"
FIRST = replace(
    marked(
        f"😀 𝛼 [Gout|{SPECIFIC}] study. 👩‍🔬 Rare lung [cancer|{CLASS}] and asthma occur.", "11"
    ),
    title_end=15,
)
SECOND = marked(f"[Acne|{MODIFIER}] patients had eczema.", "22")
LONG = marked(" ".join(f"Patient {i} was seen for [gout{i}] that year." for i in range(150)), "33")


def with_fields(document, **fields):
    return replace(document, mentions=tuple(replace(m, **fields) for m in document.mentions))
