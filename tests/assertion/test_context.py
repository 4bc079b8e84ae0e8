"""Whose disease it is, and when, in the notation of `notation.py`."""

import pytest

from tests.assertion.notation import check, lines

FAMILY = """
Her mother had [ovarian cancer|family].
His father died of [stroke|family] at 60, and his sister has [lupus|family].
Her maternal grandmother was diagnosed with [melanoma|family] in 1990.
The patient's brother is [diabetic|family].
Both parents have [hypertension|family], but she has only [asthma].
Her two older sisters also suffer from [migraine|family].
He has a brother with [autism|family] and two aunts with [epilepsy|family].
Her mother and her uncle both had [gout|family].
His father, who had [emphysema|family], died last year.
The proband's mother (II-2) developed [ataxia|family] in her forties.
Her father's [dementia|family] began early.
Her mother has a history of [depression|family].
Her mother did not have [-diabetes|family].
Her sister was treated for [tuberculosis|family].
Her father underwent surgery for [colon cancer|family].
One sibling was reported to have [epilepsy|family].
A woman with [asthma] and a family history of [glaucoma|family] presented with [headache].
There was no family history of [-deafness|family] or [-seizures|family].
Family history was notable for [gout|family] in his father and [asthma|family] in a cousin.
Family history is negative for [-cancer|family].
FH: [diabetes|family] (mother), [stroke|family] (father).
[Haemophilia|family] runs in the family.
[Glaucoma|family] was diagnosed in her mother.
She presented with [fever], and there was [tuberculosis|family] in her brother.
Women with a first-degree relative with [breast cancer|family] have more [ovarian cancer].
The infant was born to a mother with [syphilis|family] and developed [jaundice].
A boy whose father had [haemophilia|family] presented with [haematuria].
Her cousin's [leukaemia|family] was cured.
Mother - [glaucoma|family]
Her son has [eczema|family], and she has [asthma].
Her father had [prostate cancer|family] and her mother has [diabetes|family].
His maternal aunt died from [leukemia|family].
A sister of the patient had [epilepsy|family].
The mother of the proband had [gout|family].
His younger brother also has [asthma|family].
Two of her siblings were affected by [thalassemia|family].
There is a strong family history of [diabetes|family].
She has a positive family history for [colon cancer|family].
[Diabetes|family] runs in her family.
Her grandfather suffered a [stroke|family].
The patient's father is known to have [hypertension|family].
His mother was a carrier of [hemophilia|family].
Her mother, a smoker, had [lung cancer|family].
Family history: [diabetes|family].
No relatives had [-cancer|family].
Nobody in the family has [-gout|family].
Several members of his family have [gout|family].
Her cousin's [leukemia|family] was cured.
"""
OWN = """
The father brought his daughter in with [croup].
Her mother noticed a [rash].
His mother reports that he has [seizures].
Mother denies [-fever].
His mother was worried about his [cough].
She was brought in by her mother with [fever].
He lives with his wife and has [dementia].
A 34-year-old mother of two presented with [dyspnoea].
We describe two brothers with [Fabry disease].
Parents of children with [autism] were interviewed.
Mothers with [diabetes] were enrolled.
Sister chromatid exchange in [Bloom syndrome].
[Familial hypercholesterolaemia] is common.
She presented with a 3-day history of [fever] and [cough].
A two week history of [diarrhoea].
He presented with a 2-year history of [weakness].
The natural history of [scoliosis] is unknown.
The history of [leprosy] is long.
Clinical history: [headache].
History of present illness: [chest pain].
[Asthma] is common in childhood.
Childhood [leukaemia] is curable.
[Parkinson disease] was described 200 years ago.
[COVID-19] emerged in 2019.
In 2019 there were ten million cases of [tuberculosis].
Previous studies of [asthma] were small.
Previously untreated [myeloma] responds well.
We previously reported [ataxia] in these mice.
Cells of 3 µm (benign [tumours]) were counted.
[Familial hypercholesterolaemia] (FH) is a cause of [angina].
A man with [gout] was transferred in 2013.
Patients in remission still reported [fatigue].
[Seminoma] is usually cured.
Twenty years ago, the discovery that a gene underlies [ataxia] helped the patient.
A 60-year-old [diabetic] man.
She has had [asthma] since childhood.
Her [cough] began two months ago.
Prior to surgery [anaemia] is treated.
She has [hypertension].
The [effusion] has not resolved.
[Pneumonia].
Diagnosis: [Hypertension].
Her mother was healthy, but she had [asthma].
Unlike her mother, she has [asthma].
Her daughter brought her to the clinic for [dementia].
His wife noticed [snoring] and [apnea].
The parents reported [fever] in the child.
His mother said he had [measles].
The father of the boy with [measles] was interviewed.
The boy's mother gave him aspirin for [fever].
[Bronchiolitis] usually resolves on its own.
"""
PAST = """
He had [measles|past] as a child.
She had [rheumatic fever|past] in childhood and now has [heart failure].
As a child, he suffered from [asthma|past].
He has [gout] and had [polio|past] as a child.
He had a [stroke|past] ten years ago.
Five years earlier she had been treated for [lymphoma|past].
In 2005 he was diagnosed with [melanoma|past].
At the age of 12, she developed [meningitis|past].
She had [hepatitis|past] when she was young.
She has had [pneumonia|past] in the past.
He previously had [malaria|past].
She was previously treated for [syphilis|past].
A man with a history of [gout|past], [asthma|past] and [stroke|past] presented with [fever].
A man with a history of [gout|past] was admitted with [sepsis].
A woman with a 10-year history of [lupus|past] developed [nephritis].
A history of [gout|past] and a 2-day history of [fever].
History of [lymphoma|past] treated with rituximab, and [gout|past], now with [fever].
No history of [-stroke|past].
Her medical history included [asthma|past]; [gout|past]; and [lupus|past].
Past medical history was significant for [gout|past].
His history was notable for [epilepsy|past].
PMH: [gout|past], [asthma|past]. [Lupus|past]. She now has [fever].
A man with no significant medical history developed [pneumonia].
Patients with prior [myocardial infarction|past] are at risk of [heart failure].
A previous episode of [pancreatitis|past].
An old [infarct|past] is seen.
No known [-heart disease|past].
Reason for admission: past medical history is positive for [gout|past].
In men with a history of [stroke|past] or [gout|past], [dementia] was common.
He had a history of [gout|past] and [pneumonia] was diagnosed.
h/o [seizures|past]
[Stroke|past] (two years ago) and [fever].
[Colon cancer|past], s/p resection.
History of [stroke|past] and risk of [dementia].
A history of [depression|past] in patients with [epilepsy].
Seen today. [Hypertension|past]. [Type 2 diabetes|past].
He had [chickenpox|past] in childhood.
He had [chickenpox|past] at age five.
She had childhood [asthma|past].
He had [polio|past] as a boy.
She had [anorexia|past] as a young woman.
He had [hepatitis|past] many years ago.
He once had [malaria|past].
He suffered a [myocardial infarction|past] in 1998.
She was treated for [breast cancer|past] in 2010.
She is a survivor of childhood [leukemia|past].
She used to have [migraines|past].
He has a remote history of [syphilis|past].
She has a known history of [lupus|past].
Past history of [malaria|past].
He has a past medical history that includes [gout|past] and [asthma|past].
A man with a past medical history including [gout|past] presented with [fever].
Her history is significant for [gout|past].
His medical background included [gout|past].
He has a history of [gout|past], which was treated with colchicine, [asthma|past], and [lupus|past].
A history of [stroke|past] diagnosed in 2001, [gout|past] requiring surgery and [asthma|past].
She has a history of [gout|past] and presents with [fever].
She has a history of [gout|past]; [asthma|past]; and [lupus|past].
A former [alcoholic|past] with [cirrhosis].
He was hospitalized for [pneumonia|past] two years ago and now has [cough].
"""
RESOLVED = """
His [-jaundice|resolved] resolved within a week.
The [-fever|resolved] and [-rash|resolved] had completely subsided.
He developed [pneumonia], and the [-rash|resolved] disappeared.
The scan showed complete resolution of the [-effusion|resolved].
She recovered from [-malaria|resolved].
He was cured of [-hepatitis C|resolved].
He no longer has [-seizures|resolved].
She outgrew her [-asthma|resolved].
Her [-leukaemia|resolved] is in remission.
[-Ileus|resolved], resolved.
A history of [-hepatitis|resolved], which resolved.
The [-ulcer|resolved] has healed.
Resolved [-pneumonia|resolved].
There was no resolution of the [effusion].
She has not recovered from [pneumonia].
Her [lymphoma] is not in remission.
The [-rash|resolved] cleared up in a week.
The [-fever|resolved] went away.
Her [-anemia|resolved] has since resolved.
His [-pneumonia|resolved] has now completely resolved.
The [-infection|resolved] was eradicated.
The [-ulcer|resolved] healed within a month.
The [-tumor|resolved] regressed completely.
He made a full recovery from [-sepsis|resolved].
She had [-pneumonia|resolved], from which she recovered.
Her [-nephritis|resolved] went into remission.
The [-murmur|resolved] was no longer audible.
[-Thrombocytopenia|resolved] was transient and resolved spontaneously.
The [-pain|resolved] improved and then disappeared.
"""
EXCLUSION = """
Patients with [cirrhosis|exclusion] were excluded.
Women who had [asthma|exclusion], [gout|exclusion] or [lupus|exclusion] will be excluded.
[Diabetic|exclusion] patients were excluded from the analysis.
Those with a history of [stroke|exclusion] were not eligible.
Children with [epilepsy|exclusion] are ineligible.
Patients with [gout|exclusion] were not included.
People with [dementia|exclusion] cannot take part.
We excluded participants with [cancer|exclusion] or [dementia|exclusion].
We did not include patients with [sepsis|exclusion].
After excluding 40 men with [gout|exclusion], 200 developed [diabetes].
After exclusion of patients with [gout|exclusion], [obesity] was associated with [stroke].
Adults with [asthma] were excluded if they had [pneumonia|exclusion] or [cancer|exclusion].
Of 90 patients with [asthma], two were excluded because of [pneumonia|exclusion].
Patients were excluded for [anaemia|exclusion] or [sepsis|exclusion].
Adults with [asthma] were enrolled, and those with [emphysema|exclusion] were excluded.
Patients with [gout|exclusion] were excluded, and 80 with [asthma] were enrolled.
Patients with [gout|exclusion] were excluded, as were those with [lupus|exclusion].
Excluded were those with [gout|exclusion].
Men with [gout|exclusion] are excluded, as well as those with [lupus|exclusion].
Fifty with [angina] (those with [gout|exclusion] were excluded) had [stroke].
Exclusion criteria: abnormal results: [anaemia|exclusion].
An exclusion diet helps children with [autism].
Studies of [gout|exclusion] were excluded.
Exclusion criteria were [gout|exclusion]; [lupus|exclusion]; and [sepsis|exclusion].
The exclusion criteria for this [asthma] trial included [gout|exclusion]. [Asthma] is common.
Key exclusion criteria: [gout|exclusion]. We treated [asthma].
Inclusion criteria were [asthma], and exclusion criteria were [gout|exclusion].
Exclusion criteria were [gout|exclusion], and inclusion criteria were [asthma].
[Epilepsy|exclusion] was an exclusion criterion.
[Gout|exclusion] and [lupus|exclusion] were reasons for exclusion.
[Epilepsy] was not an exclusion criterion.
Patients with [gout] were not excluded.
No patient with [gout] was excluded.
Adults with [asthma] who met the inclusion and exclusion criteria were treated for [cough].
Those who met none of the exclusion criteria were treated for [asthma].
[-Tuberculosis] was excluded in all patients.
In patients with [fever], [-malaria] was excluded.
[-Sepsis] was excluded because cultures were sterile.
[Fibromyalgia] is a diagnosis of exclusion.
Patients ineligible for surgery with [lung cancer] received radiation.
Transplant-ineligible patients with [myeloma].
Patients with [myeloma] who are not eligible for transplantation.
Patients with [bladder cancer] ineligible for cisplatin were treated.
Individuals with known [diabetes|exclusion] were excluded from participation.
We excluded [pregnant|exclusion] women.
We excluded anyone with [gout|exclusion].
We excluded cases of [gout|exclusion].
The study excluded people with [dementia|exclusion].
The trial excludes patients who have [gout|exclusion].
Participants were ineligible if they had [gout|exclusion].
Patients with [HIV|exclusion] were not enrolled.
Patients with [HIV|exclusion] were not allowed to enter the trial.
Subjects with [HIV|exclusion] were removed from the analysis.
Those with [gout|exclusion] were left out of the study.
[Pregnancy|exclusion] and [cancer|exclusion] were exclusion criteria.
Exclusions included [gout|exclusion] and [lupus|exclusion].
Criteria for exclusion were [gout|exclusion].
Major exclusion criteria were a history of [stroke|exclusion] and no [-asthma|exclusion].
[Gout|exclusion] excluded patients from the trial.
[Cirrhosis|exclusion] was a reason for exclusion.
Patients were eligible unless they had [gout|exclusion].
All adults were enrolled, except those with [dementia|exclusion].
Exclusion criteria: any [cancer|exclusion] except [basal cell carcinoma].
Exclusion criteria: [cancer|exclusion], with the exception of [melanoma], [glioma] or [sarcoma].
Exclusion criteria: [cancer|exclusion] (other than [melanoma]) or [gout|exclusion].
Exclusion criteria: [cancer|exclusion] (excluding [-melanoma]) or [gout|exclusion].
Exclusion criteria: [arthritis|exclusion] but not [-gout]; [lupus|exclusion].
Exclusion criteria: [cancer|exclusion], except [melanoma], or [gout|exclusion].
Exclusion criteria: [cancer|exclusion] except [melanoma] or any history of [gout|exclusion].
Exclusion criteria were [cancer|exclusion] except [melanoma] or [glioma], [gout|exclusion] and age.
Exclusion criteria: [arthritis|exclusion] other than [gout] (e.g. [lupus|exclusion]).
Exclusion criteria: [cancer|exclusion] except indolent ones, such as [melanoma].
Exclusion criteria: [infection|exclusion], including but not limited to [malaria|exclusion].
Exclusion criteria: [autoimmune disease|exclusion] ([vitiligo] is allowed); [gout|exclusion].
Exclusion criteria, apart from age: [gout|exclusion].
Men with [cancer|exclusion] other than [melanoma] and those with [gout|exclusion] were excluded.
Except for those with [gout], patients with [arthritis|exclusion] were excluded.
We excluded patients with [cancer|exclusion], apart from [melanoma].
"""


@pytest.mark.parametrize(
    "written", lines(FAMILY + OWN[1:] + PAST[1:] + RESOLVED[1:] + EXCLUSION[1:])
)
def test_context(written):
    check(written)
