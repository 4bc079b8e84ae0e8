"""Small lists of English words, in lower case, for the rules that need them."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set("""
    a about after again against all also although among an and any are as at be because been
    before being between both but by can could despite did do does during each either few finally
    for from further furthermore had has have he her here his how however if in into is it its
    many may more moreover most much must my neither no none nor not of on once one only or other
    our over several she should since so some such than that the their then there therefore these
    they this those though three through thus to two under unlike until upon versus via was we
    were what when where whereas whether which while who why will with within without would yet
""")

# Words that a single capital can follow as a name: "hepatitis A", "vitamin D".
LETTERED_WORDS = word_set("""
    class complex factor grade group haemophilia hemophilia hepatitis influenza protein stage
    subtype type types vitamin
""")

# Ordinary words of up to four letters. In a title set in capitals, the others are acronyms.
SHORT_WORDS = FUNCTION_WORDS | word_set("""
    able ache acid acne act acts add age aged ages aid aim aims air anal anti apex area arm arms
    art away axis axon baby back bad band base bed beds bell best beta bias big bile bind bite
    blot blue body bond bone born boy boys burn call care case cat cats cell city clot code
    cold coli coma come copy cord core cost cows crib cure cut cyst dark data date day days de
    dead deaf deep diet disc disk dog dogs done dose down drop drug dry dual duct due dust ear
    ears east easy eat edge egg eggs end ends et even ever exon eye eyes face fact fail fall far
    fast fat fate fear fed feed feet find fine fish five flap flow flu foci fold food
    foot form four free full gain gait gap gas gene germ get girl give go goal gold good gout gram
    gray grey gum gut hair half hand hard harm hay head heat heel help high hip hips hole home
    host hot hour ice ill ion ions iris iron jaw kept key kill kind knee lack last late law lead
    leak left leg legs lens less life like limb line link lip lips list live load lobe loci long
    look loop loss lost low lung made main make male man map maps mass meal mean meat men meta
    mice mid mild milk mind mode mole mood nail name near neck need nevi new next nine node non
    nose note novo now off oil old onto open oral out oval ova own pain pair palm part past path
    peak per pig pigs plan play plus poor port post pox pre pump pure race rare rash rat rate rats
    ray rays re read real red rest rib ribs rich ring rise risk rod role root rule run sac safe
    salt same scan scar sea see seen self sera set sex show sick side sign sin site situ six size
    skin slow soft sole sore spot stem step stop sub sun tail take tay team tear ten term test
    text thin tic tics time toe toes too tool top tree true tube turn twin type unit up urea us
    use used user uses vein very view vivo von wall war ward wave way ways weak week well west wide
    wild wine word work year you your zinc zone
""")
