"""Notes give the medical history in sentences of one name each: "Hypertension. Type 2 diabetes."

With no heading to say so, only a long-standing condition is read that way.
"""

import re

import numpy as np

from rnnner.assertion import roles as r
from rnnner.assertion.reading import Reading
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document

_LONG_STANDING = re.compile(
    r"""\b(?: chronic | hypertension | htn | \w+lipid(?:ae|e)mia | \w*cholesterol\w* | diabetes
      | obesity | hypothyroid\w* | coronary\ (?:artery\ |heart\ )?disease | cad | cardiomyopathy
      | heart\ failure | chf | atrial\ fibrillation | peripheral\ (?:vascular|arterial)\ disease
      | asthma | copd | emphysema | sleep\ apno?ea | reflux | gerd | peptic\ ulcer | cirrhosis
      | diverticulosis | renal\ (?:insufficiency|disease) | ckd | esrd | prostatic\ hyper\w+
      | osteoporosis | \w*arthritis | degenerative\ joint | gout | fibromyalgia | glaucoma
      | dementia | epilepsy | seizure\ disorder | migraines | depression | anxiety | bipolar
      | schizophrenia | multiple\ sclerosis | parkinson\w* | alzheimer\w* | cataracts? )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ACUTE = re.compile(r"(?i)\b(?:acute|new|exacerbation|crisis|attack|flare|with|is|are|no)\b")
_LONGEST = 7  # tokens, with the full stop
_IS_LABEL = np.isin(np.arange(256), (r.COLON, r.INCLUSION, r.HEADING))


def history_entries(reading: Reading, analysis: Analysis, documents: list[Document]) -> list[int]:
    """The units of such names, in notes with no title, sections or labels above them."""
    starts = reading.offsets[:-1]
    alone = np.flatnonzero((np.diff(reading.offsets) == 1) & (reading.senses[starts] == r.NAME))
    if not len(alone):
        return []
    alone = alone[~np.isin(reading.openings[alone], analysis.items)]
    labels = _IS_LABEL[reading.senses].cumsum()
    tops = starts[reading.documents.searchsorted(reading.documents[alone])]
    alone = alone[labels[starts[alone]] == labels[tops] - _IS_LABEL[reading.senses[tops]]]
    stops = np.append(reading.openings[1:], len(analysis.starts))
    entries = []
    for s in alone[stops[alone] - reading.openings[alone] <= _LONGEST].tolist():
        document = documents[reading.documents[s]]
        text = analysis.text[analysis.starts[reading.openings[s]] : analysis.ends[stops[s] - 1]]
        is_in_note = (
            text.endswith(".")
            and ".." not in text
            and not document.title_end
            and not document.passages
        )
        if is_in_note and _LONG_STANDING.search(text) and not _ACUTE.search(text):
            entries.append(int(starts[s]))
    return entries
