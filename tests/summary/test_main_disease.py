import pytest

from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.summary.main_disease import with_main_disease
from tests.summary.linked import ASTHMA, BREAST, GOUT, LUNG, linked

RARE, DEATH = "MESH:C535436", "MESH:D003643"  # Bethlem myopathy, which is no heading
FILLER = "The patients were followed for several years in three hospitals. "


def main_of(marked, **fields):
    (document,) = with_main_disease(bundled_vocabulary(), [linked(marked, **fields)])
    return document.main and document.main[0]


@pytest.mark.parametrize(
    "marked, expected",
    [
        (f"[Gout=G] in sailors. {FILLER} Some had [asthma=A], or severe [asthma=A].", GOUT),
        ("A cohort. [Gout=G] was rare. [Asthma=A]: [asthma=A], [asthma=A], [asthma=A].", ASTHMA),
        (f"A drug for [breast cancer=B]. {'The [tumour=N] shrank. ' * 5}", BREAST),
        (f"A [cancer=N] drug. {'It shrank [lung cancer=L]. ' * 2} No [tumour=N] grew.", LUNG),
        (f"[Death={DEATH}] after [gout=G]. One [death={DEATH}] was from [gout=G].", GOUT),
        (f"[Bethlem myopathy={RARE}]. {f'In [BM={RARE}], ' * 3} and [asthma=A].", RARE),
        ("No [-gout=G], no [-gout=G]. Exclusion: [!eczema=E]. Her [~asthma=A] resolved.", ASTHMA),
        ("[Lung cancer=L] with [asthma=A]. Also [breast cancer=B].", LUNG),
        ("No [-gout=G], but [itchy feet].", None),
        ("", None),
    ],
)
def test_the_main_disease(marked, expected):
    assert main_of(marked) == expected


def test_a_marked_title_may_have_several_sentences():
    title = "Sailors. A study of [gout=G]."
    marked = f"{title} [Asthma=A] and more [asthma=A] came. {FILLER * 5}"
    assert (main_of(marked, title_end=25), main_of(marked)) == (GOUT, ASTHMA)
