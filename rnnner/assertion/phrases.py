"""The words and phrases of each role and sense. Add a cue here.

Entries are parted by commas, and "a|b c" stands for "a c" and "b c". The longest entry wins. A
hyphen, slash, stop or apostrophe between two words counts as a space. YEAR is any from 1900 to
2099, NUMBER any other number, and DRUG a long word that ends as the names of drugs do.
"""

from rnnner.assertion import roles as r

_SIGNS = (
    "evidence|sign|signs|symptom|symptoms|feature|features|finding|findings|indication"
    "|indications|manifestation|manifestations|stigmata|diagnosis|criteria|proof|trace|presence"
)
_TESTS = (
    "test|tests|testing|serology|serologies|screen|screening|workup|investigations"
    "|culture|cultures|pcr|stain|stains|staining|markers|assay|assays|studies|examinations"
)
_BECAUSE = "due|secondary|related to"
_PARTLY = "partially|partly|nearly|almost|mostly|largely|incompletely"
_NOTABLE = "significant|notable|remarkable|positive|pertinent|relevant"
_PAST = "past|medical|surgical|psychiatric|social|previous|prior|personal|remote|lifetime"
_HISTORY = "history|histories|hx"
_SHORT = "hour|hours|h|day|days|d|week|weeks|wk|month|months|mo"
_CRITERIA = "criteria|criterion|criterions|criterias"
_TAKE_PART = "participate|participating|participation|enrol|enroll|enter|take"
_STUDY = "study|trial|protocol|inclusion|participation|enrollment|enrolment|entry"
_KIN = (
    "mother|father|mom|dad|sister|brother|sibling|son|daughter|aunt|uncle|cousin|niece|nephew"
    "|grandmother|grandfather|grandparent|grandson|granddaughter|wife|husband|spouse|parent"
)

_TREATMENTS = (
    "DRUG|treatment|therapy|medication|medications|medicines|meds|tablets|pills|drugs|diet|oxygen"
    "|o2|dialysis|hemodialysis|haemodialysis|hd|cpap|bipap|inhaler|inhalers|nebulizers|steroids"
    "|antibiotics|statin|statins|diuretics|anticoagulation|anticoagulants|antihypertensives"
    "|antidepressants|antiretrovirals|immunosuppression|chemotherapy|chemo|radiotherapy|iron"
    "|supplements|replacement|injections|biologics|blocker|blockers|inhibitor|inhibitors|ppi|art"
    "|haart|ssri|nsaids|lasix|lantus|humira|keppra|eliquis|xarelto|plavix|synthroid|lipitor"
)
_REGIMENS = "home|oral|inhaled|topical|iv|daily|nightly|chronic|regular|maintenance|a|an|beta|ace"
_SPANS = "hours|day|days|week|weeks|month|months|year|years|yrs|decades"

DRUG_ENDINGS = (
    *("in", "ine", "ol", "ole", "ide", "one", "ate", "ium", "pril", "sartan", "triptan", "mab"),
    *("nib", "cept", "vir", "pam", "lam", "ban", "tran", "grel", "fen", "xen", "phen", "mus"),
    *("oxib", "dopa", "cetam", "amil", "azem", "lukast", "ostat"),
)
NOT_DRUGS = {"routine", "baseline", "midline", "immediate", "moderate", "protocol"}

_NEGATION = {
    r.NO: """
        no, none, neither, nor, nobody, nothing, nil, not believe|think,
        not believe|think|feel that|he|she, not believe|think|feel that he|she,
        denies|denied that he|she, no evidence|indication|sign that he|she,
        [ ] yes [ x ] no, yes [ ] no [ x ], [ x ] no [ ] yes, ☐ yes ☒|☑ no,
        a|answer : no
    """,
    r.WITHOUT: f"""
        without, w o, absence|lack|devoid|free|clear of, free from, freedom from,
        lack|lacks|lacked|lacking, negative|neg|ve|unremarkable|unrevealing for,
        noncontributory|seronegative for, non contributory for, pertinent negatives,
        not significant|notable|remarkable for, no reason to suspect, negative {_TESTS} for,
        deny|denies|denying, ruled out for, cessation of, rather than, instead of,
        argue|argues|argued against, not cause, not in any|acute|apparent|obvious, no longer in,
        nor is|was|are|were|has there|he|she, nor does|did|do he|she|they|it have|show|report,
        deny|denies|denied being, patient|pt denies
    """,
    r.NOT: """
        not, never, cannot, fail|fails|failed|failing|unable to,
        don|doesn|didn|isn|aren|wasn|weren|hasn|haven|hadn|can|couldn t,
        dont|doesnt|didnt|isnt|arent|wasnt|werent|hasnt|havent|hadnt|cant|couldnt
    """,
    r.NON: "non",
    r.ABSENT: """
        absent, denied, ruled|rules out, undetectable, was|were lacking,
        excluded from the differential
    """,
    r.NEGATIVE: "negative, neg, nonreactive, non reactive, ( )",  # the last is "(-)"
    r.FREE: "free, seronegative, uninfected",
}

_DOUBT = {
    r.EXCLUDE: "exclude, rule|ruling out, r o",
    r.POSSIBLE: f"""
        possible, possibly, probable, probably, presumed, presumably, presumptive, provisional,
        tentative, questionable, equivocal, perhaps, query, likely, possibility|question of,
        suspicion|suspicious|suspect|suggestive|suggestion of|for, suspect, suspecting,
        suggest|suggests|suggesting, concern|concerns|concerning|worrisome for, concern of,
        may|might|could represent|reflect|indicate|suggest, may|might|could be {_BECAUSE},
        probably|possibly|likely|presumably {_BECAUSE}, doubt, differential includes,
        evaluate|assess for, thought|believed|felt|considered to be|have|represent, consider,
        suspected of|to having|have|be, suspected of, working diagnosis,
        indeterminate|inconclusive for, watch|monitor|observe|watching|look for, watch|look out for
    """,
    r.SUSPECTED: "suspected, suggested, considered, unlikely, doubtful, questioned, entertained",
    r.WHETHER: """
        suspect|suspected|possible|likely|concern|concerned|suspicion that,
        unclear|uncertain|unsure whether|if
    """,
    r.DIFFERENTIAL: "differential diagnosis|diagnoses, differentials, ddx",
    r.MAY: "may, might, could",
    r.ADVICE: "call, seek, contact, notify, consult, come back, go to, precautions, tell, stop",
    r.RETURN: "return",
    r.UNDONE: """
        impossible, difficult, required, necessary, needed, essential, mandatory, important,
        pending, warranted, require|requires, preclude|precludes|precluded|prevented,
        insufficient|inadequate for
    """,
}

_FAMILY = {
    r.FAMILY_HISTORY: f"""
        family|familial|maternal|paternal|parental {_HISTORY}, fhx, famhx,
        family medical|psychiatric {_HISTORY}
    """,
    r.FAMILY_HISTORY_OF: f"""
        family|familial|maternal|paternal|parental {_HISTORY} of|for, fh of|:, fhx of, family h o,
        history of maternal|paternal,
        family {_HISTORY} {_NOTABLE} for, family medical|psychiatric {_HISTORY} of,
        family member|members with
    """,
    r.RELATIVE: f"""
        {_KIN}, family member|members, degree|close|blood relative|relatives, relatives,
        a|one|another|any relative, both parents, his|her|my mum,
        his|her child|children|twin|partner|family,
        half|twin|step sister|brother|sibling
    """,
    r.RELATIVES: """
        parents, sisters, brothers, siblings, sons, daughters, aunts, uncles, cousins, nieces,
        nephews, grandparents, grandmothers, grandfathers
    """,
    r.IN_FAMILY: """
        run|runs|ran in the|his|her|my|their|our family, in the|his|her|my family,
        on his|her|my|the mother|father s side, on his|her|my|the maternal|paternal side
    """,
    r.PERSON: """
        patient, pt, man, woman, boy, girl, male, female, gentleman, lady, child, infant, baby,
        neonate, newborn, proband, participant, subject, person
    """,
    r.PEOPLE: """
        patients, pts, subjects, participants, individuals, people, persons, adults, women, men,
        children, infants, neonates, newborns, adolescents, males, females, mothers, volunteers,
        candidates, donors, recipients, respondents, residents, smokers, anyone, cases, eyes,
        studies, trials, articles, records, pregnancies, controls
    """,
    r.HE: "he, she, i, him",
    r.THEY: "they",
    r.HIS: "his, her, my, your, patient|proband|child|boy|girl s",
    r.THOSE: "those",
    r.GENITIVE: "s",
    r.AGED: "year|years|yr|month|months|week|weeks|day|days old, yo, y o, aged",
    r.REPORT: """
        report|reports|reported, note|notes|noted, notice|noticed, observe|observed, recall,
        describe|describes|described, endorse|endorses|endorsed, felt
    """,
    r.DIED: "died, deceased, passed away, succumbed",
}

_TIME = {
    r.HISTORY: "history, hx",
    r.PAST_HISTORY: f"""
        {_PAST} {_HISTORY}, past|previous|prior medical|surgical|psychiatric|ocular {_HISTORY},
        pmh, pmhx, medical background, past|previous|prior|childhood illnesses|diagnoses|conditions
    """,
    r.HISTORY_OF: f"""
        {_HISTORY} of|for, h o, pmh|pmhx of, {_PAST} {_HISTORY} of, past medical {_HISTORY} of,
        {_HISTORY}|pmh {_NOTABLE} for, {_PAST} {_HISTORY} {_NOTABLE} for,
        past medical {_HISTORY} {_NOTABLE} for, give a history of, background of known,
        personal or|and family {_HISTORY} of, personal and or family {_HISTORY} of,
        sequelae of old|prior|previous, a survivor of
    """,
    r.STATUS_POST: "status post, s p",
    r.NO_KNOWN: "no known",
    r.YEARS_OF: "year|years|yr|decade|decades history of, year s history of",
    r.DAYS_OF: f"""
        {_SHORT} history|hx of, {_SHORT} s|long history of, {_SHORT} h o,
        recent|short|brief|acute|natural|life|evolutionary history of, in the history of,
        current or past|previous|prior|lifetime history of
    """,
    r.EARLIER: "previous, prior, past, former, old, healed",
    r.FORMERLY: "previously, formerly, once",
    r.AGO: """
        year|years|yrs|decade|decades|month|months ago|earlier|previously,
        year|years|decades before|prior, years prior to, in the past, in the remote|distant past,
        as a child|teenager|baby|toddler|student, as an infant|adolescent, long ago, last year,
        as a boy|girl|youth, as a young man|woman|adult|child|boy|girl,
        when he|she|i was, used to have|get|suffer
    """,
    r.THEN: """
        in|during childhood|infancy|adolescence|youth, in|during early|his|her|my childhood|youth,
        in YEAR, at age, at the age of, at NUMBER years|months of age,
        in his|her|my teens|twenties|thirties
    """,
    r.NOW: """
        current, recent, new, today, ongoing, presenting,
        in|for|over the past NUMBER|few|several,
        for|over|during the past, current|present or|and past|previous|prior|former,
        past|previous|prior|former or|and current|present|concurrent|active
    """,
    r.SINCE: "since childhood|infancy|birth|adolescence|YEAR",
    r.CURRENTLY: "now, currently, newly",
    r.CHILDHOOD: "childhood",
    r.WAS: "was, were",
    r.HAD: "had, had since",
    r.PRESENTED: """
        presents|presented, present|presents|presented|presenting with, c o,
        complain|complains|complained|complaining of
    """,
    r.BEGAN: "began, begun, started, starting, beginning",
    r.TREATED_WITH: "treated|managed with",
    r.GONE: """
        resolved, disappeared, subsided, ceased, abated, vanished, cleared, gone, remitted, cured,
        went away, in remission, in complete|full|clinical|sustained remission, outgrew, outgrown,
        has|have|had|was|were healed, completely|fully healed|regressed, eradicated,
        healed within|after|by|without|spontaneously|completely, regressed completely,
        went|gone into remission, went|gone into complete|full remission,
        from which he|she|they recovered, from which he|she|they fully|completely recovered
    """,
    r.RECOVERY_FROM: """
        resolution|disappearance of, recovered from, cured of, grew|grown out of,
        recovered fully|completely from, full|complete recovery from, complete remission of|from
    """,
    r.NO_LONGER: "no longer",
}

_ELIGIBILITY = {
    r.EXCLUSION: f"""
        exclusion, exclusions, exclusionary, noninclusion, non inclusion,
        exclusion|exclusionary|excluding|noninclusion|ineligibility|rejection {_CRITERIA},
        non inclusion|eligibility {_CRITERIA}, {_CRITERIA} for|of non inclusion,
        {_CRITERIA}|reason|reasons|grounds|cause|causes for|of exclusion|ineligibility,
        {_CRITERIA} for patient|subject|participant|study exclusion,
        who cannot participate|join ?, who cannot take part ?, who can t take part ?
    """,
    r.INCLUSION: f"""
        inclusion, inclusions, inclusion|eligibility|entry|selection {_CRITERIA},
        {_CRITERIA} for|of inclusion|eligibility, who can participate|join ?, who can take part ?,
        inclusion exclusion {_CRITERIA}, inclusion|in|eligibility and|or|& exclusion,
        inclusion|eligibility {_CRITERIA} and|or exclusion, exclusion and|or inclusion
    """,
    r.EXCLUDED: "excluded, excludes",
    r.EXCLUDING: "excluding, exclusion of",
    r.BARRED: f"""
        ineligible, disqualified, excluded from, not|non eligible, left out,
        removed|withdrawn|omitted from the study|trial|analysis, eligible|included|enrolled unless,
        not enrolled|included|recruited|admitted|considered in|into the study|trial|analysis,
        not enrolled|included|recruited, not be enrolled|included|recruited|eligible,
        cannot be enrolled|included|recruited, not|cannot {_TAKE_PART}, cannot join,
        not allowed|permitted|able to {_TAKE_PART}, not include|recruit,
        ineligible for {_STUDY}, ineligible for the|this {_STUDY}, ineligible to {_TAKE_PART},
        not eligible for {_STUDY}, not eligible for the|this {_STUDY}, not eligible to {_TAKE_PART},
        not be eligible for {_STUDY}, not be eligible for the|this {_STUDY}
    """,
    r.CASES_OF: "cases of",
    r.ENROLLED: "enrolled, recruited, eligible, randomized, randomised, studied, selected",
    r.INCLUDE: "include|includes|included, comprise|comprises|comprised, consists|consisted of",
    r.ALLOWED: "allowed, permitted, acceptable, permissible, exception, exceptions, exempt",
    r.MAY_JOIN: """
        may|can participate|enrol|enroll, may|can take part, may|can|will be included|enrolled,
        may|can still participate|enrol|enroll, will|would|shall not be excluded
    """,
    r.MUST: "must, should",
}

_LAYOUT = {
    r.YES: """
        yes, ( + ), [ x ] yes [ ] no, yes [ x ] no [ ], [ ] no [ x ] yes, ☐ no ☒|☑ yes
    """,
    r.FALSE: "n, false, 0",
    r.UNKNOWN: "unknown, unsure, uncertain, unclear, maybe, not sure|known, don t know",
    r.QUESTION: "?",
    r.HEADING: """
        background, objective|objectives, aim|aims, purpose, introduction, method|methods,
        methodology, design, setting, intervention|interventions, measurements, hypothesis,
        outcome|outcomes, endpoint|endpoints, results, discussion, conclusion|conclusions,
        randomization, randomisation, summary, description, keywords, references, sponsor,
        locations, title, follow up, assessment, impression, plan, hpi, chief complaint,
        history of present|presenting illness|complaint, history of the present illness,
        physical exam|examination, review of systems
    """,
    r.STUDY_PART: """
        primary|secondary|main outcome|outcomes|endpoint|endpoints|objective|objectives|results,
        primary|secondary end point|points, outcome measure|measures|measurement|measurements,
        study design|population|procedure|procedures|protocol|description|type|groups|arms,
        statistical analysis|methods, data collection|analysis, sample size, brief summary,
        detailed description, official|brief title, withdrawal|discontinuation criteria
    """,
    r.FOLLOWING: "the following, as follows, listed below",
    r.NUMBER: "NUMBER, YEAR",
}

_GRAMMAR = {
    r.BE: "is|are|be|been|being|am, remain|remains|remained, became|become, came back",
    r.HAVE: "has, have, has|have since",
    r.AUXILIARY: "do, does, did, can, will, would, shall",
    r.SHOW: """
        show|shows|showed|shown|showing, reveal|reveals|revealed|revealing, find|found, see|seen,
        demonstrate|demonstrates|demonstrated|demonstrating, detect|detected, identify|identified,
        document|documented, disclose|disclosed, display|displays|displayed, having,
        exhibit|exhibits|exhibited, develop|develops|developed|developing, manifest|manifested,
        experience|experiences|experienced|experiencing, confirm|confirms|confirmed, contracted,
        indicate|indicates|indicated|indicating, represent|represents|reflect|reflects, feel,
        visualize|visualized|visualise|visualised, appreciate|appreciated, elicit|elicited, heard,
        encounter|encountered, palpated, recorded, diagnosed, discovered, support, sustained a|an,
        suffer|suffers|suffered, suffer|suffers|suffered|suffering from, induce|induces, causing,
        produce|produces|produced, observing, detecting, result|resulted in, lead|leads|led to,
        meet|meets|met|meeting|fulfil|fulfill|fulfilled|fulfilling
    """,
    r.PRESENT: """
        present, evident, apparent, detectable, visible, palpable, audible, identifiable,
        appreciable, demonstrable, occur|occurs|occurred, recur|recurs|recurred, exist|exists,
        appear|appears|appeared, seem|seems|seemed, returned, known
    """,
    r.VERB: """
        underwent, received, required, admitted, treated, persisted, persists, continued,
        continues, came, comes, went, took, takes, gave, made, got, needs, states, stated, says,
        said, admits, improved, worsened, performed, discharged, referred, brought, attended,
        hospitalized|hospitalised, transferred, visited, arrived, completed, causes, increases,
        decreases, reduces, improves, prevents, promotes, affects, contributes, underlies,
        characterizes, characterises, predicts, involves, examined, evaluated, improving,
        affecting, altering, compromising, exacerbating, increasing, reducing, worsens
    """,
    r.LINK: f"""
        {_SIGNS} of|for, {_TESTS} for, work up for, recurrence|case|episode|episodes of,
        development of, to suggest|indicate|support,
        problem|problems|difficulty|difficulties|trouble|issues with
    """,
    r.LIKE: """
        consistent|compatible with, in keeping with, typical|diagnostic|indicative of|for,
        accompanied|complicated by, positive for, diagnosed with
    """,
    r.EXAMPLE: "such as, including, for example|instance, e g, i e, namely, specifically",
    r.ASSOCIATED: "associated with",
    r.TOPIC: """
        difference|differences, effect|effects, association|associations, relation|relationship,
        correlation|correlations, link, linkage, impact, influence, role, benefit, interaction,
        risk|risks, factor|factors, cause, etiology|aetiology, explanation, mechanism|mechanisms,
        treatment|treatments, therapy|therapies, cure, drug|drugs, vaccine, prevention, management,
        study, data, information, knowledge, consensus, model|models, predictor|predictors,
        incidence, prevalence, rate|rates, severity, duration, type|types, gene|genes,
        group|groups, improvement, reduction, relief, control, mutation|mutations, expression,
        size, pathogenesis, pathophysiology, route|routes, awareness, understanding, definition,
        trial, biomarker|biomarkers, cost|costs, research
    """,
    r.ADVERB: """
        also, yet, still, ever, even, then, all, both, either, again, soon, later, thus, well,
        therefore, almost, always, further, otherwise, most, more, less, very, since then
    """,
    r.SILENT: "but not limited|restricted to, but is|are not limited to, but not exclusively",
    r.ANY: "any",
    r.ARTICLE: "a, an",
    r.DEFINITE: "the, their, its, this, these, our",
    r.FINDING: """
        normal, positive, good, regular, stable, intact, mild, mildly, moderate, moderately, severe,
        slight, slightly, minimal, marked, small, large, elevated, increased, decreased, reduced,
        persistent, diffuse, multiple, bilateral, some, several, occasional
    """,
    r.STATE: """
        controlled, well|poorly controlled|managed, under control, unchanged, better, worse,
        resolving, quiescent, uncontrolled, longstanding, long standing, flaring, worsening
    """,
    r.OF: "of",
    r.TO: "to",
    r.WITH: "with",
    r.IN: "in, among",
    r.FOR: "for",
    r.BY: "by",
    r.ON_TREATMENT: f"""
        on|taking|requiring {_TREATMENTS}, on|taking|requiring {_REGIMENS} {_TREATMENTS},
        on low|high|long dose|term {_TREATMENTS}
    """,
    r.LASTING: f"""
        for|x NUMBER|a|one|two|three|four|five|six|ten|several|many {_SPANS},
        for years|months|weeks, since yesterday|age
    """,
    r.PREPOSITION: """
        on, at, from, within, into, during, after, before, over, under, between, about, against,
        around, through, throughout, upon, as, than, following, regarding, prior to,
        with|without and|or with|without, in the presence or absence of, presence or absence of,
        causes of|for, mechanism|mechanisms underlying
    """,
    r.AND: "and, as well as, plus",
    r.OR: "or, and or, versus, vs",
    r.COLON: ":",
    r.OPEN: "(, [",
    r.CLOSE: "), ]",
    r.WHICH: "which, that",
    r.SEMICOLON: ";",
    r.WHO: "who, whom",
    r.IF: "if, in case of, in the event of",
    r.BECAUSE: "when, because, due|owing|secondary to, on the basis of",
    r.EXCEPT: """
        except, except for, excepting, save for, not including|counting, with exception of,
        with the exception|exceptions of, with the possible|sole exception of,
        exception|exceptions include|are, except the following, except for the following,
        with the following exception|exceptions
    """,
    r.OTHER_THAN: "other than, besides, apart|aside from",
    r.BREAK: """
        but, however, although, though, whereas, while, whilst, despite, only, in spite of, since,
        so, unless, until, where, whose, why, how, whether, we, it, we consider, there,
        nevertheless, instead, not only|just|merely, no doubt|matter, without doubt
    """,
    r.WORD: f"""
        free survival|interval|period|fluid|air, not otherwise specified, not uncommon|rare,
        no more|less|fewer than, as soon|early as possible, likely to, false|gram negative,
        side|adverse effect|effects, mass effect, not previously, not been previously|described,
        no study|studies|trial|trials|research, suggested to|as, considered as|for, no reflow,
        well known, usually|often|rarely|seldom|easily cured,
        no synthase|synthesis|donor|donors|bioavailability, yes no, yes or|vs|versus no, y n,
        no yes, no or|vs|versus yes, present|presence or|vs|versus absent, present absent,
        {_PARTLY} resolved|subsided|cleared|cured, partial|incomplete resolution,
        nearly|almost completely|fully resolved|subsided|cleared, near|almost complete resolution,
        time|spatially|spectrally|angle resolved, high|spatial|temporal resolution, old age,
        diagnosis of exclusion, size|social|dye|allelic exclusion, inclusion body|bodies,
        sister chromatid|chromatids, daughter|mother|parent cell|cells|compound|drug|artery
    """,
}

ENTRIES = _NEGATION | _DOUBT | _FAMILY | _TIME | _ELIGIBILITY | _LAYOUT | _GRAMMAR
