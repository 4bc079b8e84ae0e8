"""In these sentences [-x] is a negated mention, [?x] an uncertain one and [x] an affirmed one."""

import pickle
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.assertion.marking import load_marker
from rnnner.assertion.roles import ROLES
from rnnner.text.document import Document, Mention

MARKS = {"-": "negated", "?": "uncertain", "": "affirmed"}
NEGATION = """
A girl with [coloboma] but without [-CHARGE syndrome].
She denies [-fever], [-chills], severe [-headache] or [-cough], but has [asthma].
Denies: [-fever], [-chills].
Review of systems is negative for [-rash] and [-arthralgia] and positive for [fatigue].
There was no evidence of [-pneumonia] (e.g. [-consolidation]) or of [-effusion].
No blood in the stool, [-fever] or [-weight loss].
No history of [-diabetes mellitus] ([-DM]), [-stroke], or [-gout].
No other [-anomalies], such as [-cleft palate], were seen.
The scan did not show [-metastases], and the [anaemia] was treated.
He doesn’t have [-gout].
She has never been diagnosed with [-asthma].
She was not found to have [-lupus].
He is not [-jaundiced].
He is not in [-respiratory distress].
He no longer has [-seizures].
The [pain] was not associated with [-nausea] or [-vomiting].
The findings are not consistent with [-sarcoidosis].
The drug did not cause [-hepatitis].
It prevents [migraine] but not [-cluster headache].
None of the patients with [diabetes] developed [-retinopathy].
No patient was found to have [-cancer].
<b>No</b> [-rash] &amp; [-itch].<p>[Gout]</p>
Neither [-ascites] nor [-oedema] was present.
I do not think that she has [-meningitis].
[-Sepsis], [-malaria] and [-typhoid] were ruled out.
[-Tuberculosis] has been excluded.
Imaging ruled out [-embolism] and showed [pneumonia].
[-Hepatomegaly] was not observed.
[-Nystagmus] was absent.
He developed [pneumonia], and the [-rash] resolved.
After surgery for [colitis], the [-fever] and [-pain] subsided.
The [-tumour] has not recurred.
Serology for [-hepatitis B] and [-syphilis] was negative.
She is [-HIV]-negative and [-seizure] free.
Controls were non-[-diabetic] adults with [obesity].
[-Diabetes]: no. [Hypertension]: yes.
Allergies: no known [-drug allergies].
She denied ever having [-asthma].
He was not [-pale], nor was he [-jaundiced].
A patient without any documented [-arrhythmia].
He had [-weakness] that resolved overnight.
It showed that the [-fever] and [-rash] had subsided.
No findings to suggest [-osteomyelitis].
No growth of E. coli or signs of [-cystitis].
Family history was not significant for [-cancer].
She has not had problems with [-reflux].
There was nothing to suggest [-infection], and no evidence that he has [-cancer].
[-HIV]-seronegative adults with [tuberculosis].
[-Syphilis] serology was non-reactive.
The [-HIV] test came back negative.
ROS: (-) [-fever], (+) [cough].
[-Fever]: denies. [-Rash]: not present.
No [-fever], c/o [cough].
No [-bleeding], change in weight or [-anaemia].
These patients lack [-cardiomyopathy].
He does not appear to be in any [-distress].
"""
DOUBT = """
CT was ordered to rule out [?embolism].
r/o [?pneumonia]
[?Lymphoma] cannot be ruled out.
We cannot exclude [?lymphoma].
[?Sepsis] must be excluded.
[?Myocarditis] was suspected.
Suspected [?appendicitis] in a child with [leukaemia].
The opacity may represent [?atelectasis] or [?pneumonia].
She may have [?lupus].
A small [?effusion] may be present.
The [rash] is probably due to [?scabies].
There was no [-fracture], suggesting a [?sprain].
[?Pneumonia] is less likely.
Consider [?pneumonia].
We suspected that the patient had [?lupus].
It is unclear whether she has [?lupus].
A working diagnosis of [?lupus] was made.
The differential diagnosis of the [mass] included [?lipoma], [?sarcoma] and [?abscess].
"""
NEITHER = """
No mutation was found in patients with [breast cancer] or [ovarian cancer].
There was no difference in age, [hypertension] or [diabetes].
There is no cure for [Huntington disease].
The drug had no effect on [pain].
Smoking was not associated with [glioma].
The [fever] did not respond to aspirin.
Mutations were not detected in [gliomas].
There was no enlargement of the [tumour].
Adults with or without [diabetes], and with and without [obesity].
It causes not only [asthma] but also [eczema].
[Migraine without aura] and [epilepsy] are comorbid.
[Non-Hodgkin lymphoma] and [triple-negative breast cancer].
Gram negative [sepsis] in node negative [breast cancer].
[Disease]-free survival in [melanoma].
There was no [-fever] and [pneumonia] was diagnosed.
In patients without [-diabetes], [hypertension] was common.
Mice without the gene developed [ataxia].
No [-murmur], mild [oedema].
No [-hepatitis C]. [Cirrhosis] was advanced.
No [-fever]; [cough] for a week.
Patients with [cancer] were excluded.
No [cancer] patient withdrew.
A [nodule] that was not seen last year.
[Gout] has not previously been reported with this drug.
Statins may cause [myopathy].
[Gout] is considered a disease of the rich.
The [effusion] has not resolved, and the [rash] has only partially resolved.
Lack of dystrophin causes [muscular dystrophy].
[Glioblastoma] lacks an effective treatment.
It lowered blood pressure without reducing [albuminuria].
No study has reported [depression], and no trials of [asthma] were identified.
The causes of [gout] were not identified.
The [tumour] did not appear to invade the wall.
Seronegative [myasthenia gravis] is rare.
[Obesity] has been suggested to cause [cancer].
The possible mechanisms of [headache].
It is possible that smoking causes [gout].
Most [cancers] are thought to be due to chance.
İİİ. No [-fever]. [Cough].
"""
LINES = [
    "No [-fever]\n[Diabetes]\n[Asthma]",
    "- no [-fever]\r\n- [asthma]",
    "She denies [-fever],\r\n[-chills] and\r\n[-cough].",
    "On examination of the chest there was no evidence of any acute\n[-bronchitis].",
    "On examination of the chest there was no evidence of any acute disease\n\n[asthma] is mild",
]


def parse(marked):
    text, mentions = "", []
    for plain, mark, name in re.findall(r"([^\[]*)(?:\[([-?]?)([^\]]*)\])?", marked):
        text += plain + name
        if name:
            start = len(text) - len(name)
            mentions.append(Mention(start, len(text), name, "Disease", assertion=MARKS[mark]))
    return Document("d", text, tuple(mentions))


def mark(document):
    bare = tuple(replace(mention, assertion=None) for mention in document.mentions)
    return load_marker()([replace(document, mentions=bare)])[0]


@pytest.mark.parametrize(
    "marked", [*filter(None, (NEGATION + DOUBT + NEITHER).split("\n")), *LINES]
)
def test_a_sentence_as_written_and_in_either_case(marked):
    for written in (marked, marked.lower()):
        assert mark(parse(written)) == parse(written)
    if "\n" not in marked:
        assert mark(parse(marked.upper())) == parse(marked.upper())


def test_nitric_oxide_is_no_cue():
    document = parse("Nitric oxide (NO) was given. NO donors cause [headache]. No [-fever].")
    assert mark(document) == document


def test_a_scope_ends_with_the_title_or_a_passage():
    document = parse("Life without [-pain] [Arthritis] is common")
    assert mark(document) != document
    for parted in replace(document, title_end=17), replace(document, passages=((0, 17, "title"),)):
        assert mark(parted) == parted


def test_mentions_may_overlap_and_come_in_any_order_and_keep_their_fields():
    text = "diverticulosis without diverticulitis"
    inner = Mention(23, 37, text[23:], "Disease", 0.5, "MESH:D004238", section="Results")
    outer = Mention(0, 37, text, "Disease")
    assert mark(Document("d", text, (inner, outer, inner))).mentions == (
        replace(inner, assertion="negated"),
        replace(outer, assertion="affirmed"),
        replace(inner, assertion="negated"),
    )


def test_the_stage_pickles():
    document = parse("No [-gout].")
    assert pickle.loads(pickle.dumps(load_marker()))([document]) == [document]


PIECES = [" ".join(phrase) for phrase in {role: p for p, role in ROLES.items()}.values()]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, ".", "\n", "\r", "gout", "gout"]), max_size=9), st.data())
def test_any_words_and_spans_get_an_assertion(words, data):
    text = " ".join(words)
    offset = st.integers(0, len(text))
    spans = [match.span() for match in re.finditer("gout", text)]
    spans += map(sorted, data.draw(st.lists(st.tuples(offset, offset), max_size=2)))
    mentions = tuple(Mention(start, end, text[start:end], "Disease") for start, end in spans)
    marked = mark(Document("d", text, mentions)).mentions
    assert tuple(replace(mention, assertion=None) for mention in marked) == mentions
    assert {mention.assertion for mention in marked} <= set(MARKS.values())
