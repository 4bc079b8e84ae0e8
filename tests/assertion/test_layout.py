"""Forms, lists and headings, in the notation of `notation.py`."""

from dataclasses import replace

import pytest

from tests.assertion.notation import answers, check, mark, parse

FORMS = [
    "[-Lupus]: No\n[Eczema]: Yes\n[-Stroke]: No",
    "[-Lupus]: No\r\n[Eczema]: Yes",
    "[-Lupus]\tNo\n[Eczema]\tYes\n[-Stroke]\tNo",
    "[-Lupus] - no\n[Eczema] - yes",
    "[-Lupus] = No\n[Eczema] = Yes",
    "[-Lupus],No\n[Eczema],Yes",
    "| [-Lupus] | No |\n| [Eczema] | Yes |",
    "[-Lupus]: N\n[Eczema]: Y",
    "[-Lupus]: false\n[Eczema]: true",
    "[-Lupus]:\nNo\n[Eczema]:\nYes",
    "[-Lupus]\nNo\n[Eczema]\nYes",
    "[-Lupus]: No [Eczema]: Yes [-Stroke]: No",
    "[Lupus]: Yes [-Eczema]: No [-Stroke]: No",
    "[-Lupus] no [Eczema] yes",
    "[-Lupus]: no, [Eczema]: yes; [-Stroke]: none",
    "[-Lupus]: denies [Eczema]: yes",
    "[-Lupus]: denied\n[-Gout]: absent\n[-Stroke]: negative\n[-Polio]: never\n[Eczema]: present",
    "[-Lupus]: No\n[Eczema]: since 2001",
    "Smoker: No\n[Eczema]: Yes",
    "Smoker: No [Eczema]: Yes",
    "Allergies: none\n[Eczema]",
    "1. [-Lupus]: No\n2. [Eczema]: Yes",
    "- [-Lupus]: No\n- [Eczema]",
    "[-Lupus]: No (last checked in May)",
    "[?Lupus]: unknown\n[Eczema]: yes",
    "[-Lupus]? No. [Eczema]? Yes.",
    "Do you have [-lupus] or [-gout]? No\nDo you have [eczema]? Yes",
    "History of [-stroke|past]: No\nFamily history of [gout|family]: Yes",
    "[-Lupus]: { } Yes {x} No\n[Eczema]: {x} Yes { } No",
    "[-Lupus] ☐ Yes ☒ No\n[Eczema] ☒ Yes ☐ No",
    "[-Lupus]: no history\n[-Gout]: none reported\n[-Polio]: patient denies\n[Eczema]: Yes",
    "Q: Any [-lupus]?\nA: No.",
    "[Lupus]: No change",
    "[Lupus]: Yes / No",
    "[Diabetes]: no [-retinopathy]",
    "[Diabetes]: no insulin",
    "[Cough] no [-fever] no [-chills]",
    "[Asthma]: n = 30",
    "Treatment for [gout]: none",
    "The cause of [sarcoidosis] is unknown.",
]
LISTS = [
    "He denies:\n- [-fever]\n- [-cough]\n\nHe has [asthma].",
    "Denies:\n[-Fever]\n[-Cough]\nReports:\n[Headache]",
    "Denies:\n[-fever], [-cough]",
    "Denies:\n\n• [-fever]\n\n• severe [-cough]\n\n[Asthma] is mild.",
    "Denies\n- [-fever]\n- [-cough]",
    "Denies:\n- [-fever]\n- [-cough]\n[Asthma]",
    "Denies: 1) [-fever] 2) [-cough]",
    "She denies any of the following symptoms:\n(a) [-fever]\n(b) [-cough]",
    "There is no evidence of:\n  1) [-fracture]\n  2) [-effusion]",
    "No family history of:\n* [-gout|family]\n* [-lupus|family]",
    "The patient does not have:\n- [-gout]\n- [-lupus]",
    "The following were ruled out:\n- [-gout]\n- [-lupus]",
    "Pertinent negatives:\n- [-fever]\nPositive for:\n- [cough]",
    "- Negative for:\n  - [-fever]\n  - [-cough]\n- [Asthma]",
    "<p>She denies:</p><ul><li>[-fever]</li><li>[-cough]</li></ul><p>She has [asthma].</p>",
    "Differential diagnosis:\n1. [?Gout]\n2. [?Sepsis]",
    "Rule out:\n- [?embolism]",
    "In patients without [-diabetes]:\n- [Gout]",
    "She has no allergies. Diagnoses:\n- [Gout]",
    "PAST MEDICAL HISTORY:\n1. [Gout|past].\n2. [Lupus|past].\n\nASSESSMENT:\n1. [Pneumonia].",
    "Past Medical History\n[Gout|past]\n[Lupus|past]\nMedications: aspirin for [pain]",
    "Family history:\nMother: [gout|family]\n[Stroke|family]\n\nShe has [asthma].",
    "Past medical history:\n- [Gout|past]\nFamily history:\n- [Lupus|family]\nProblems:\n- [Cough]",
]
IN, OUT, ALSO = "[Asthma]", "[Gout|exclusion]", "[Lupus|exclusion]"
CRITERIA = [
    f"Inclusion Criteria:\n\n* {IN}\n\nExclusion Criteria:\n\n* {OUT}\n* {ALSO}",
    f"Exclusion Criteria:\n* {OUT}\nInclusion Criteria:\n* {IN}",
    f"   Inclusion Criteria:\n\n     -  {IN}\n\n   Exclusion Criteria:\n\n     -  {OUT} or\n"
    f"        {ALSO}. Patients were told so.\n\n     -  {ALSO}",
    f"INCLUSION CRITERIA\n{IN}\nEXCLUSION CRITERIA\n{OUT}\n{ALSO}",
    f"Inclusion:\n1. {IN}\nExclusion:\n1. {OUT}\n2. {ALSO}",
    f"Key Inclusion Criteria:\n\n{IN}\n\nKey Exclusion Criteria:\n\n{OUT}\n\nHas {ALSO}.",
    f"Inclusion criteria: {IN}. Exclusion criteria: {OUT}; {ALSO}.",
    f"Inclusion Criteria: - {IN} Exclusion Criteria: - {OUT}. - Subject has {ALSO}.",
    f"Inclusion Criteria 1. {IN} Exclusion Criteria 1. {OUT} 2. Was treated for {ALSO}",
    f"Inclusion Criteria:~{IN}.~Exclusion Criteria:~{OUT}.~Was treated for {ALSO}.",
    f"Exclusion criteria: {OUT}. Severe {ALSO}. The primary outcome was {IN}.",
    f"Exclusion criteria: {OUT}\nInclusion criteria: {IN}",
    f"Exclusion criteria: {OUT}\n{ALSO}",
    f"## Exclusion criteria\n- {OUT}\n## Treatment\n- {IN}",
    f"**Inclusion criteria**\n\n- {IN}\n\n**Exclusion criteria**\n\n- {OUT}",
    f"4.1 Inclusion criteria\na) {IN}\n4.2 Exclusion criteria\na) {OUT}\n4.3 Dosing\nFor {IN}",
    f"<h3>Exclusion criteria</h3><ul><li>{OUT}</li><li>{ALSO}</li></ul><p>We treat {IN}.</p>",
    f"Exclusion criteria for cohort B:\n* {OUT}\n\nInclusion criteria for cohort C:\n* {IN}",
    f"Exclusion Criteria (all participants):\n* {OUT}",
    f"Exclusion Criteria - Part A\n* {OUT}",
    f"Non-inclusion criteria:\n- {OUT}",
    f"Criteria for exclusion:\n- {OUT}",
    f"Exclusions:\n- {OUT}",
    f"* INCLUSION CRITERIA:\n* {IN}\n* EXCLUSION CRITERIA:\n* {OUT}\n* {ALSO}",
    f"Exclusion Criteria:\nMedical conditions:\n* {OUT}\n\nOther:\n* History of:\n  * {ALSO}",
    f"Exclusion Criteria:\n\nSubjects will not be enrolled if any apply.\n\n1. {OUT}",
    f"Exclusion Criteria:\n* {OUT}\n\nNote: the sponsor was consulted.\n\n* {ALSO}",
    f"Exclusion Criteria:\n* Not meeting inclusion criteria\n* {OUT} before inclusion\n* {ALSO}",
    f"Exclusion Criteria:\n* {OUT}\n\nPrimary outcome:\n* {IN}",
    f"Exclusion Criteria:\n* {OUT}\n\nThe trial will measure {IN}.",
    f"Exclusion criteria\n\nWe left out {OUT}.\n\nTreatment\n\nPatients with {IN} were treated.",
    f"Patients with any of the following will be excluded:\n- {OUT}\n- {ALSO}",
    f"Adults are not eligible if they have:\n- {OUT}\nAdults are eligible if they have:\n- {IN}",
    f"You cannot take part if you have:\n- {OUT}",
    f"Who can participate?\nAdults with {IN}\nWho cannot participate?\nAdults with {OUT}",
    f"Exclusion criteria were as follows: (1) {OUT}. (2) {ALSO}. We measured {IN}.",
    f"Inclusion Criteria:\n* Patients with {OUT} are excluded\n* {IN}",
    f"Inclusion and exclusion criteria:\n* {IN}",
    f"Inclusion/Exclusion Criteria\nInclusion\n* {IN}\nExclusion\n* {OUT}",
    f"Inclusion criteria\tExclusion criteria\n{IN}\t{OUT}\n\t{ALSO}\n{IN}",
    f"| Inclusion | Exclusion |\n|---|---|\n| {IN} | {OUT} |\n| {IN} | |\n\n{IN} is common.",
    "Inclusion Criteria:\n[Asthma].\nNo [-gout].",
]
EXCEPTIONS = [
    f"Exclusion Criteria:\n{items}"
    for items in (
        "* [Cancer|exclusion] except [melanoma]\n* [Gout|exclusion]",
        "[Cancer|exclusion] other than [melanoma]\n[Gout|exclusion]",
        "* [Cancer|exclusion], except:\n  * [Melanoma]\n  * [Glioma]\n* [Gout|exclusion]",
        "1. [Cancer|exclusion] except for the following:\na) [Melanoma]\n2. [Gout|exclusion]",
        "* [Cancer|exclusion] except: [melanoma]; [glioma]\n* [Gout|exclusion]",
        "* [Cancer|exclusion]. Exceptions: [melanoma] and [glioma].\n* [Gout|exclusion]",
        "* [Cancer|exclusion]. The following are allowed:\n  - [Melanoma]\n* [Gout|exclusion]",
        "* [Cancer|exclusion]. Patients with [melanoma] are eligible.\n* [Gout|exclusion]",
        "* [Cancer|exclusion]. Those with [melanoma] may participate.\n* [Gout|exclusion]",
        "* [Cancer|exclusion]; [melanoma] will not be excluded\n* [Gout|exclusion] is not allowed",
        "* [?Cancer|exclusion] cannot be excluded",
        "* Patients with [gout] are not excluded",
        "* [Tuberculosis|exclusion], unless the [infection|exclusion] was treated",
    )
]


@pytest.mark.parametrize("written", FORMS + LISTS + CRITERIA + EXCEPTIONS)
def test_layout(written):
    check(written)


def with_passages(*passages):
    """A document of these texts, each with the name of its section."""
    document = parse("\n".join(written for written, _ in passages))
    spans, start = [], 0
    for written, section in passages:
        spans.append((start, start + len(parse(written).text), section))
        start = spans[-1][1] + 1
    return replace(document, passages=tuple(spans))


@pytest.mark.parametrize(
    "passages",
    [
        [(IN, "conditions"), (IN, "inclusion criteria"), (f"{OUT}\n{ALSO}", "Exclusion Criteria")],
        [(IN, "Inclusion and exclusion criteria"), (OUT, "2.2 Exclusion criteria")],
        [(f"Exclusion Criteria:\n* {OUT}", "eligibility criteria"), (f"* {IN}", "conditions")],
        [("Exclusion criteria", "title_2"), (OUT, "paragraph"), (IN, "title_2")],
        [("[Gout|family]", "Family history"), ("[Lupus|past]", "Past Medical History")],
    ],
)
def test_sections(passages):
    document = with_passages(*passages)
    assert answers(mark(document)) == answers(document)
