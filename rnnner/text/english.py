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
    able ache acid acne act acts add age aged ages ago aid aim aims air alfa anal anti apex arch
    area arm arms art away axis axon azar baby back bad band base beam bed beds bell best beta bias
    big bile bind bite blot blue body boil bond bone bony born bowl box boy boys bulb burn cage
    calf call care case cat cats cava cell city clot club clue code coil cold coli coma come cone
    copy cord core cost cows crib cuff cure cut cyst dark data date day days de dead deaf deep die
    died diet disc disk dog dogs done dose down drop drug dry dual duct due dust dye ear ears east
    easy eat echo edge egg eggs end ends era et even ever exon eye eyes face fact fail fall far
    farm fast fat fate fear fed feed feet film find fine fish five flap flat flow flu fly foci fold
    food foot form four free full gain gait gap gas gave gel gene germ get girl give go goal gold
    good gout gram gray grey grow gum gut hair half hand hard harm hay head heat heel help high hip
    hips hold hole home hope horn host hot hour ice ill ion ions iris iron itch jaw just kala kept
    key kill kind kit knee know lack last late law lead leak led left leg legs lens less lice lid
    life like limb line link lip lips list live load lobe loci long look loop lose loss lost low
    lung made main make male man map maps mass mast meal mean meat men mesh met meta mice mid mild
    milk mind mite mode mole mood nail name near neck need net nevi new next nine node non nose
    note novo now nude numb oat odds off oil old onto open oral out ova oval own pain pair palm
    part past path peak per pig pigs pit plan play plus poly pons pool poor port post pox pre pump
    pure pus race rare rash rat rate rats raw ray rays re read real red rest rib ribs rich ring
    rise risk rod role room root rose rule run sac safe salt same scan scar sea see seed seem seen
    self sera set sex sham show sick side sign sin site situ six size skin slow soft sole soon sore
    spot stem step stop sty sub sun swab tail take tall tap task tay team tear ten term test text
    them thin tic tick tics time tip toe toes tone too tool top tree true tube tuft turn twin type
    unit up urea us use used user uses vary vein vena very view vivo von walk wall war ward wart
    wash wave wax way ways weak wear week well west wet whom wide wild wine wire word work worm
    yaws year you your zero zinc zone
""")
