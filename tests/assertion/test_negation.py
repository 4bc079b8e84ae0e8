"""Negation and doubt, in the notation of `notation.py`."""

import pytest

from tests.assertion.notation import check, lines, mark, parse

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
There was no evidence of L. monocytogenes [-meningitis] or [-sepsis].
No [-rash], [asthma] well controlled.
No [-oedema], [hypertension] stable.
A negative history of [-gout].
The diagnosis was made after exclusion of [-lymphoma].
Patients must not have [-gout].
No [-fever], [diabetes] poorly controlled.
No [-cough], [hypertension] is controlled.
No [-rash], [eczema] improving.
No [-fever], [migraine] persists.
No [-rash], [gout] treated with allopurinol.
No [-edema], [anemia] resolving.
No signs of S. aureus [-bacteremia] or [-endocarditis].
No evidence of H. pylori [-gastritis].
No [-rash], [diabetes] on insulin.
No [-rash], type 2 [diabetes] (DM) on metformin.
Denies [-fever], [-chills], [hypothyroidism] on levothyroxine, [gout].
No [-oedema], [COPD] on home oxygen.
No [-rash], [hypertension], currently on lisinopril.
No [-rash] and [renal failure] requiring dialysis.
She has no [-allergies], [epilepsy] since childhood.
No [-fever], [cough] for 3 days.
No [-rash], [asthma] diagnosed in 2010.
No [-rash], [coronary disease] s/p bypass.
No [-rash], poorly controlled [diabetes].
No [-rash], longstanding [psoriasis].
No [-chest pain], [-dyspnoea] on exertion.
No [-effusion], [-pneumothorax] on routine films.
No [-fever] for 3 days.
No [-fever], [-chills] or [-cough] for 3 days.
No history of [-stroke], [-diabetes] on insulin, or [-cancer].
No [-nausea] or [-rash] on methotrexate.
No [-cancer], with the exception of [melanoma].
ROS: +[cough], -[-fever], -[-chills].
ROS: -[-fever] +[cough]
[-Gout]: 0
"""
DOUBT = """
CT was ordered to rule out [?embolism].
r/o [?pneumonia]
[Cough] (?[?asthma])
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
Neither [?gout] nor [?osteomyelitis] could be ruled out.
Neither [?sepsis], [?malaria] nor [?typhoid] can be safely excluded.
We could exclude neither [?gout] nor [?sepsis].
The scan neither confirms nor excludes [?embolism].
None of these tests rules out [?myeloma].
No single test can exclude [?lupus].
Nothing in the history excludes [?gout].
A normal film does not rule out [?fracture].
The study does not allow the exclusion of [?ischaemia].
Motion precludes exclusion of [?haemorrhage].
Exclusion of [?sarcoma] was impossible.
Definite exclusion of [?sarcoma] could not be achieved.
It was not possible to rule out [?sepsis].
[?Malignancy] has yet to be excluded.
The possibility of [?malignancy] cannot be entirely excluded.
[?Sepsis] could not be excluded.
[?Sepsis] has not been ruled out.
We were unable to exclude [?sepsis].
Neither [?gout] nor [?lupus] has been excluded.
Neither CT nor MRI ruled out [?stroke].
Neither scan excluded [?stroke].
It is impossible to rule out [?stroke].
One cannot completely rule out [?stroke].
The images are insufficient to exclude [?stroke].
[?Stroke] is not excluded by this scan.
No test has ruled out [?stroke].
Ruling out [?stroke] was not possible.
There is no way to exclude [?stroke].
This does not entirely exclude the possibility of [?stroke].
We could not confirm or exclude [?stroke].
[?Stroke] can be neither confirmed nor excluded.
[?Stroke] could neither be confirmed nor ruled out.
The biopsy failed to exclude [?cancer].
?[?Pneumonia]
[Cough], ?[?pneumonia].
Return if [?fever] develops.
Please call the clinic if you have [?chest pain] or [?dyspnoea].
She was told to come back if [?vomiting] occurs.
If [?fever] develops, seek care.
Stop the drug in case of [?rash].
Watch for [?bleeding].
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
Neither the [rash] nor the [fever] resolved.
Covariates were [diabetes] (yes/no) and [obesity] (yes vs no).
Call if the [fever] persists or [cough] worsens.
She had to return because of [fever].
Adults were followed up if they had [asthma].
Is it [gout]? [Lupus] is rare.
-[fever] -[cough]
[Pain]: 0.5
[Gout] - [lupus], +[fever]
İİİ. No [-fever]. [Cough].
"""
LINES = [
    "The patient had no\n[-fever].",
    "Patients with-\nout [-asthma] were the controls.",
    "No [-fever]\n[Diabetes]\n[Asthma]",
    "- no [-fever]\r\n- [asthma]",
    "She denies [-fever],\r\n[-chills] and\r\n[-cough].",
    "On examination of the chest there was no evidence of any acute\n[-bronchitis].",
    "On examination of the chest there was no evidence of any acute disease\n\n[asthma] is mild",
]


@pytest.mark.parametrize("written", [*lines(NEGATION), *lines(DOUBT), *lines(NEITHER), *LINES])
def test_assertion(written):
    check(written, ["assertion"])


@pytest.mark.parametrize(
    "written",
    [
        "Nitric oxide (NO) was given. NO donors cause [headache]. No [-fever].",
        "Inhaled nitric oxide (NO) helps. NO therapy and NO-induced [headache] are rare.",
        "We measured NO (nitric oxide). Exhaled NO, [asthma] and [eczema] go together.",
        "Exhaled nitric oxide was normal. NO [-ASTHMA].",
        "Nitric oxide was given. He has NO history of [-gout|past]. [-Asthma]: NO",
    ],
)
def test_nitric_oxide_is_no_cue_and_disables_none(written):
    assert mark(parse(written)) == parse(written)
