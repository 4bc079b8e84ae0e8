"""Names of other things that may hold a disease's word: "tumor necrosis factor".

Some come from MedMentions, whose annotators gave each mention a UMLS semantic type. The others
are known by the word that says what kind of thing they name.
"""

import re
from collections.abc import Container, Iterator, Sequence

from experiments.models.names import SYMBOL, Key, name_key
from experiments.models.reading import listed_spans
from rnnner.datasets.catalogue import files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.features.lexicon import Lexicon
from rnnner.text.document import Document, Mention, Span

_KINDS = "T005", "T007", "T116"  # viruses, bacteria, proteins

INSTITUTION = re.compile(
    r"\b(Academy|Agency|Alliance|Assessment|Association|Atlas|Battery|Cent(er|re)s?|Checklist"
    r"|Classification|Clinic|Coalition|College|Committee|Consortium|Council|Criteria|Database"
    r"|Department|Evaluation|Examination|Federation|Foundation|Fund|Group|Hospital|Index"
    r"|Initiative|Institutes?|Interview|Inventory|League|Manual|Measure|Network|Organi[sz]ation"
    r"|Profile|Program(me)?|Project|Questionnaire|Regist(er|ry)|Scales?|Schedule|Score|Service"
    r"|Society|Study|Survey|System|Test|Tool|Trial|Union|Unit|University)\b"
)
_TITLE = re.compile(
    r"(?:[A-Z][\w'’-]*,? (?:(?:and|against|for|in|of|on|the|&) ){0,2}){1,9}[A-Z]\w+"
)
_PROSE = re.compile(r"\b[a-z]{5,}\b|\b(?:was|were|used|had)\b")
_PROSE_REACH = 30  # characters from a title, within which a heading has no word in lower case

_AFTER_ANY = re.compile(
    r"[ -](suppress[oe]rs?|necrosis factors?|(corona)?virus(es)?|CoV|toxins?|toxoids?"
    r"|(surface |core |e )?antigens?"
    r"|(rating )?scales?|inventory|questionnaires?|inducible factors?|inhibitory factors?)\b"
    r"(?![ -]infect)",
    re.IGNORECASE,
)
AFTER_SYMBOL = re.compile(
    r"[ -](genes?|proteins?|kinases?|mRNAs?|cDNAs?|transcripts?|promoters?|expression|signall?ing"
    r"|pathways?|receptors?|cells|cell lines?)\b(?![ -][Vv]accin)"
)
_AFTER_ADJECTIVE = re.compile(
    r" (cytokines?|chemokines?|(bio)?markers?|mediators?|factors?|genes?|proteins?|molecules?"
    r"|cells?|pathways?|signall?ing|index|indices|parameters)\b"
)
_AFTER_ACTION = re.compile(
    r" (agents?|drugs?|medications?|activit(y|ies)|actions?|propert(y|ies)"
    r"|saline|solutions?|diets?)\b"
)
_AN_ACTION = re.compile(r"\b(anti|pro)[-‐‑– ]$", re.IGNORECASE)
_OF_A_LABORATORY = re.compile(r"(anti|pro)inflammatory|anti(cancer|tumou?r)|cytotoxic(ity)?", re.I)


class OtherNames:
    def __init__(self, diseases: Container[Key]) -> None:
        self.names = sorted(
            {
                m.text
                for file in files_of("medmentions")
                for document in read(fetch(file))
                for m in document.mentions
                if m.type in _KINDS
                and 1 < len(key := name_key(m.text)) < 10
                and key not in diseases
            }
        )
        self._listed = Lexicon.of(self.names)

    def find(self, documents: Sequence[Document]) -> Iterator[list[Span]]:
        for document, spans in zip(documents, listed_spans(self._listed, documents)):
            yield spans + list(titles(document.text))


def titles(text: str) -> Iterator[Span]:
    """Organisations and instruments within prose: "the Beck Depression Inventory"."""
    for title in _TITLE.finditer(text):
        start, end = title.span()
        if INSTITUTION.search(title[0]):
            before = re.split(r"[.\n|:]", text[max(start - _PROSE_REACH, 0) : start])[-1]
            after = re.split(r"[.\n|:]", text[end : end + _PROSE_REACH])[0]
            if _PROSE.search(f"{before} {after}"):
                yield start, end


def names_something_else(mention: Mention, text: str, defined: Container[str]) -> bool:
    """Whether its neighbours make it a gene, a cell line, a germ, a drug's action or a measure.

    A short form that the document defines as a disease stays one: "the DMD gene".
    """
    is_symbol = SYMBOL.fullmatch(mention.text) and mention.text not in defined
    is_adjective = mention.text.lower().endswith("inflammatory")
    return bool(
        _AFTER_ANY.match(text, mention.end)
        or (is_symbol and AFTER_SYMBOL.match(text, mention.end))
        or (is_adjective and _AFTER_ADJECTIVE.match(text, mention.end))
        or (mention.text.endswith(("ic", "ive")) and _AFTER_ACTION.match(text, mention.end))
        or _AN_ACTION.search(text[max(mention.start - 6, 0) : mention.start])
        or _OF_A_LABORATORY.fullmatch(mention.text)
    )
