"""Documents written as "no [-gout=G] or [hay fever]": a mark of assertion, a wording, an id."""

import re

from rnnner.text.document import Document, Mention

MARKS = {"-": "negated", "?": "uncertain", "": "affirmed", "!": "affirmed", "~": "negated"}
CONTEXTS = {"!": "exclusion", "~": "resolved"}
NAMES = {
    "MESH:D006073": "Gout",
    "MESH:D001249": "Asthma",
    "MESH:D004485": "Eczema",
    "MESH:D009369": "Neoplasms",
    "MESH:D001943": "Breast Neoplasms",
    "MESH:D008175": "Lung Neoplasms",
}
IDS = {name[0]: id for id, name in NAMES.items()}
GOUT, ASTHMA, ECZEMA, NEOPLASMS, BREAST, LUNG = NAMES


def linked(marked, id="d", year=None, doi=None, **fields):
    text, mentions = "", []
    for plain, mark, wording, keys in re.findall(
        r"([^\[]*)(?:\[([-?!~]?)([^\]=]*)=?([^\]]*)\])?", marked
    ):
        text += plain + wording
        if wording:
            ids = [IDS.get(key, key) for key in keys.split("|") if key]
            link = {
                "concept": "|".join(ids) or None,
                "concept_name": "|".join(NAMES.get(id, id) for id in ids) or None,
            }
            link["context"] = CONTEXTS.get(mark)
            span = len(text) - len(wording), len(text)
            mentions.append(Mention(*span, wording, "Disease", assertion=MARKS[mark], **link))
    metadata = tuple(pair for pair in (("year", year), ("doi", doi)) if pair[1])
    return Document(id, text, tuple(mentions), metadata=metadata, **fields)


PAPERS = [
    linked("[Bronchial asthma=A] ([BA=A]) with [eczema=E]. [Itchy feet] too.", "p1", "2020"),
    linked("[Asthma=A] is common. So is [eczema=E], but not [-gout=G].", "p2", "2021 Mar"),
    linked("No [-asthma=A] at first. Then [asthma=A] and [itchy  feet].", "p3", "2021"),
    linked("Possible [?gout=G]. No [-asthma=A].", "p4", "2023"),
    linked("Nothing.", "p5"),
]
CANCERS = [
    linked("[Breast cancer=B] is a [cancer=N]. [Breast cancer=B] is common.", "c1", "2020"),
    linked("[Lung cancer=L] with [asthma=A]. Also [breast cancer=B].", "c2", "2021"),
    linked("[Gout=G] but no [-lung cancer=L].", "c3", "2021"),
    linked("[Asthma=A] trial. Exclusion criteria: [!breast cancer=B].", "c4", "2022"),
    linked("Her [~lung cancer=L] resolved.", "c5", "2022"),
]
