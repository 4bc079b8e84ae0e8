import pytest

from rnnner.text.spelling import word_key

SAME = """
    edema/oedema/Oedemas abscess/abscesses psychosis/psychoses disease/diseases virus/viruses
    tumor/tumours anemia/anaemias allergy/allergies rash/rashes headache/headaches nevus/naevi
    metastasis/metastases paralysis/paralyses overdose/overdoses carcinoma/carcinomata cause/causes
    fistula/fistulae diverticulum/diverticula arthritis/arthritides varix/varices goiter/goitre
    leukopenia/leucopenia dyspnea/dyspnoea diarrhea/diarrhoea toe/toes
    Sjögren/sjogren reflex/reflexes
"""


@pytest.mark.parametrize("words", SAME.split())
def test_the_spellings_of_a_word_share_a_key(words):
    assert len(set(map(word_key, words.split("/")))) == 1


@pytest.mark.parametrize("words", ["mania/many", "coma/come", "aids/aid", "for/four", "toe/te"])
def test_other_words_do_not(words):
    assert len(set(map(word_key, words.split("/")))) == 2
