"""The words that matter to negation and doubt, by the role that they play in a sentence.

Entries are parted by commas, and "a|b c" stands for "a c" and "b c". The longest entry wins.
"""

from itertools import product

# Cues
NO = "no"  # denies the noun phrase after it, or as a subject the verb's object: "no fever"
WITHOUT = "without"  # denies the noun phrase after it
NOT = "not"  # denies a verb; what follows from that depends on the verb
NON = "non"  # denies the one word that it is joined to
ABSENT = "absent"  # a verb or adjective that denies its object, or else its subject
GONE = "gone"  # as ABSENT; but what has "not resolved" is there, while "not excluded" is in doubt
NEGATIVE = "negative"  # denies a name just before it, or its subject
FREE = "free"  # denies a name just before it
EXCLUDE = "exclude"  # an aim, and so a doubt: "to rule out embolism"
POSSIBLE = "possible"  # doubts the noun phrase after it
SUSPECTED = "suspected"  # doubts its object, or else its subject
WHETHER = "whether"  # doubts what its clause's subject has: "we suspected that she had lupus"
DIFFERENTIAL = "differential"  # doubts the object of its verb
MAY = "may"  # doubts the object of "be" or "have"

# Verbs
BE = "be"
HAVE = "have"
AUXILIARY = "auxiliary"
SHOW = "show"  # says that its object exists
PRESENT = "present"  # says that its subject exists
VERB = "verb"  # any other
VERBS = frozenset({BE, HAVE, AUXILIARY, SHOW, VERB, MAY})

# The rest
NAME = "name"  # a mention, however many words it has
WORD = "word"  # a word that is not listed
LINK = "link"  # passes a cue on to what follows: "no evidence of X" denies X
LIKE = "like"  # a LINK, but after a comma it opens a conclusion
EXAMPLE = "example"  # passes it on even after a comma
ASSOCIATED = "associated"  # a LINK after a symptom, but not after a risk factor
TOPIC = "topic"  # does not: "no treatment of X" leaves X standing
ADVERB = "adverb"
ANY = "any"
ARTICLE = "article"
DEFINITE = "definite"  # takes for granted that its noun exists
FINDING = "finding"  # an adjective that opens a positive finding: "no rash, mild oedema"
OF = "of"
TO = "to"
PREPOSITION = "preposition"
AND = "and"
OR = "or"
COMMA = "comma"
COLON = "colon"
OPEN = "open"
CLOSE = "close"
WHICH = "which"
BREAK = "break"  # opens another clause

_SIGNS = (
    "evidence|sign|signs|symptom|symptoms|feature|features|finding|findings|history|indication"
    "|indications|manifestation|manifestations|stigmata|diagnosis|criteria|proof|trace|presence"
)
_TESTS = (
    "test|tests|testing|serology|serologies|screen|screening|workup|work-up|investigations"
    "|culture|cultures|pcr|stain|stains|staining|markers|assay|assays|studies|examinations"
)
_BECAUSE = "due|secondary|related to"
_ENTRIES = {
    NO: """
        no, none, neither, nor, nobody, nothing, nil, not believe|think,
        not believe|think|feel that|he|she, not believe|think|feel that he|she,
        denies|denied that he|she, no evidence|indication|sign that he|she
    """,
    WITHOUT: f"""
        without, w o, absence|lack|devoid|free|clear of, free from, freedom from,
        lack|lacks|lacked|lacking, negative|neg|ve|unremarkable|unrevealing for,
        noncontributory|seronegative for, negative {_SIGNS} of|for,
        not significant|notable|remarkable for, no reason to suspect,
        negative {_TESTS} for, deny|denies|denying, ruled out for, excluding, exclusion of,
        resolution|disappearance|cessation of, rather than, instead of, argue|argues|argued against,
        not cause, not in any|acute|apparent|obvious, no longer in,
        nor is|was|are|were|has there|he|she, nor does|did|do he|she|they|it have|show|report,
        deny|denies|denied being
    """,
    NOT: """
        not, never, cannot, no longer, fail|fails|failed|failing|unable to,
        don't|doesn't|didn't|isn't|aren't|wasn't|weren't|hasn't|haven't|hadn't|can't|couldn't
    """,
    NON: "non",
    ABSENT: """
        absent, denied, excluded, excludes, ruled|rules out, ruled-out, undetectable,
        was|were lacking
    """,
    GONE: "resolved, disappeared, subsided, ceased, abated, vanished, cleared, gone, remitted",
    NEGATIVE: "negative, neg, nonreactive, non-reactive",
    FREE: "free, seronegative, uninfected",
    EXCLUDE: "exclude, rule|ruling out, rule-out, r o",
    POSSIBLE: f"""
        possible, possibly, probable, probably, presumed, presumably, presumptive, provisional,
        tentative, questionable, equivocal, perhaps, query, likely, possibility|question of,
        suspicion|suspicious|suspect|suggestive|suggestion of|for, suspect, suspecting,
        suggest|suggests|suggesting, concern|concerns|concerning|worrisome for, concern of,
        may|might|could represent|reflect|indicate|suggest, may|might|could be {_BECAUSE},
        probably|possibly|likely|presumably {_BECAUSE}, doubt, differential includes,
        evaluate|assess for, thought|believed|felt|considered to be|have|represent, consider,
        suspected of|to having|have|be, suspected of, working diagnosis,
        indeterminate|inconclusive for
    """,
    SUSPECTED: "suspected, suggested, considered, unlikely, doubtful, questioned, entertained",
    WHETHER: """
        suspect|suspected|possible|likely|concern|concerned|suspicion that,
        unclear|uncertain|unsure whether|if
    """,
    DIFFERENTIAL: "differential diagnosis|diagnoses, differentials, ddx",
    MAY: "may, might, could",
    BE: "is|are|was|were|be|been|being|am, remain|remains|remained, became|become, came back",
    HAVE: "has, have, had",
    AUXILIARY: "do, does, did, can, will, would, should, must, shall",
    SHOW: """
        show|shows|showed|shown|showing, reveal|reveals|revealed|revealing, find|found, see|seen,
        demonstrate|demonstrates|demonstrated|demonstrating, detect|detected, identify|identified,
        observe|observed, note|noted, notice|noticed, report|reports|reported, document|documented,
        disclose|disclosed, display|displays|displayed, exhibit|exhibits|exhibited, having,
        develop|develops|developed|developing, experience|experiences|experienced|experiencing,
        confirm|confirms|confirmed, indicate|indicates|indicated|indicating, manifest|manifested,
        represent|represents|reflect|reflects, visualize|visualized|visualise|visualised,
        appreciate|appreciated, elicit|elicited, encounter|encountered, feel|felt, heard, palpated,
        endorse|endorses|endorsed, describe|describes|described, recall, recorded, diagnosed,
        discovered, suffer|suffers|suffered, suffer|suffers|suffered|suffering from, support,
        c o, complain|complains|complained|complaining of,
        present|presents|presented|presenting with,
        induce|induces, produce|produces|produced, causing, presents|presented, observing,
        detecting, result|resulted in, lead|leads|led to, meet|met|fulfil|fulfill|fulfilled
    """,
    PRESENT: """
        present, evident, apparent, detectable, visible, palpable, audible, identifiable,
        appreciable, demonstrable, occur|occurs|occurred, recur|recurs|recurred, exist|exists,
        appear|appears|appeared, seem|seems|seemed, return|returned, known
    """,
    VERB: """
        underwent, received, required, admitted, treated, died, persisted, continued, continues,
        began, started, came, comes, went, took, takes, gave, made, got, needs, states, stated,
        says, said, admits, include|includes|included, improved, worsened, performed, discharged,
        causes, increases, decreases, reduces, improves, prevents, promotes, affects, contributes,
        underlies, characterizes, characterises, predicts, requires, involves, examined, evaluated,
        improving, affecting, altering, compromising, exacerbating, increasing, reducing
    """,
    LINK: f"""
        {_SIGNS} of|for, {_TESTS} for, recurrence|case|cases|episode|episodes|development of,
        to suggest|indicate|support, give a history of,
        problem|problems|difficulty|difficulties|trouble|issues with, family member|members with
    """,
    LIKE: """
        consistent|compatible with, in keeping with, typical|diagnostic|indicative of|for,
        accompanied|complicated by, positive for, diagnosed with
    """,
    EXAMPLE: "such as, including, for example|instance, e g, i e, namely, specifically",
    ASSOCIATED: "associated with",
    TOPIC: """
        difference|differences, effect|effects, association|associations, relation|relationship,
        correlation|correlations, link, linkage, impact, influence, role, benefit, interaction,
        risk|risks, factor|factors, cause, etiology|aetiology, explanation, mechanism|mechanisms,
        treatment|treatments, therapy|therapies, cure, drug|drugs, vaccine, prevention, management,
        study, data, information, knowledge, consensus, model|models, predictor|predictors,
        incidence, prevalence, rate|rates, severity, duration, type|types, gene|genes,
        patient|patients, subjects, group|groups, improvement, reduction, relief, control,
        mutation|mutations, expression, size, pathogenesis, pathophysiology, route|routes,
        awareness, understanding, definition, trial|trials, biomarker|biomarkers, cost|costs
    """,
    ADVERB: """
        also, yet, still, ever, even, now, then, all, both, either, again, soon, later, thus,
        therefore, almost, always, further, otherwise, most, more, less, very
    """,
    ANY: "any",
    ARTICLE: "a, an",
    DEFINITE: "the, his, her, their, its, this, these, those, my, our, your",
    FINDING: """
        normal, positive, good, regular, stable, intact, mild, mildly, moderate, moderately, severe,
        slight, slightly, minimal, marked, small, large, elevated, increased, decreased, reduced,
        persistent, diffuse, multiple, bilateral, some, several, occasional
    """,
    OF: "of",
    TO: "to",
    PREPOSITION: """
        in, on, at, for, from, by, with, within, into, during, after, before, over, under, between,
        among, about, against, around, through, throughout, upon, as, than, following, regarding,
        prior to, with|without and|or with|without, in the presence or absence of,
        presence or absence of, causes of|for, mechanism|mechanisms underlying
    """,
    AND: "and, as well as, plus",
    OR: "or, and or, versus, vs",
    COLON: ":",
    OPEN: "(",
    CLOSE: ")",
    WHICH: "which, that",
    BREAK: """
        ;, but, however, although, though, whereas, while, whilst, except, despite, besides, only,
        apart|aside from, other than, in spite of, because, since, due|owing|secondary to, so,
        unless, until, if, when, where, who, whom, whose, why, how, whether,
        he, she, we, they, it, i, we consider,
        there, nevertheless, instead, not only|just|merely, no doubt|matter, without doubt
    """,
    WORD: """
        free survival|interval|period|fluid|air, not otherwise specified, not uncommon|rare,
        no more|less|fewer than, as soon|early as possible, likely to, false|gram negative,
        side|adverse effect|effects, mass effect, not previously, not been previously|described,
        no study|studies|trial|trials|research, suggested to|as, considered as,
        partially|partly|nearly|almost|mostly|largely|incompletely resolved|subsided|cleared,
        nearly|almost completely|fully resolved|subsided|cleared, partial|incomplete resolution
    """,
}


def _phrases(entries: str) -> list[tuple[str, ...]]:
    return [
        phrase
        for entry in entries.split(",")
        for phrase in product(*(words.split("|") for words in entry.split()))
    ]


ROLES = {phrase: role for role, entries in _ENTRIES.items() for phrase in _phrases(entries)}
ROLES[(",",)] = COMMA
