"""Documents written as "no [-gout=G] or [hay fever]": a mark of assertion, a wording, an id."""

import re

from rnnner.text.document import Document, Mention

MARKS = {"-": "negated", "?": "uncertain", "": "affirmed"}
NAMES = {"MESH:D006073": "Gout", "MESH:D001249": "Asthma", "MESH:D004485": "Eczema"}
IDS = {name[0]: id for id, name in NAMES.items()}
GOUT, ASTHMA, ECZEMA = NAMES


def linked(marked, id="d", year=None):
    text, mentions = "", []
    for plain, mark, wording, keys in re.findall(
        r"([^\[]*)(?:\[([-?]?)([^\]=]*)=?([^\]]*)\])?", marked
    ):
        text += plain + wording
        if wording:
            ids = [IDS.get(key, key) for key in keys.split("|") if key]
            link = {
                "concept": "|".join(ids) or None,
                "concept_name": "|".join(NAMES.get(id, id) for id in ids) or None,
            }
            span = len(text) - len(wording), len(text)
            mentions.append(Mention(*span, wording, "Disease", assertion=MARKS[mark], **link))
    return Document(id, text, tuple(mentions), metadata=(("year", year),) if year else ())


PAPERS = [
    linked("[Bronchial asthma=A] ([BA=A]) with [eczema=E]. [Itchy feet] too.", "p1", "2020"),
    linked("[Asthma=A] is common. So is [eczema=E], but not [-gout=G].", "p2", "2021 Mar"),
    linked("No [-asthma=A] at first. Then [asthma=A] and [itchy  feet].", "p3", "2021"),
    linked("Possible [?gout=G]. No [-asthma=A].", "p4", "2023"),
    linked("Nothing.", "p5"),
]
