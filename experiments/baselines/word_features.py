"""The features that a word has wherever it stands, after BANNER's."""

import re
from functools import cache
from itertools import groupby

GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|omicron|pi|rho"
    "|sigma|tau|upsilon|phi|chi|psi|omega|[α-ω]"
)
ROMAN = re.compile("(?=.)X{0,3}(IX|IV|V?I{0,3})")
ENDINGS = (("ies", "y"), ("sses", "ss"), ("oses", "osis"), ("ing", ""), ("ed", ""))


@cache
def stem(word: str) -> str:
    """A lower-case word without its inflection: a stand-in for BANNER's lemma."""
    for ending, replacement in ENDINGS:
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            return word[: -len(ending)] + replacement
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return word[:-1] if is_plural else word


def shape(word: str) -> str:
    """`BRCA1` is `AAAA0`, `Tay-Sachs` is `AaaxAaaaa`."""
    return "".join(
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else "x" for c in word
    )


def word_features(word: str) -> list[str]:
    lower = word.lower()
    features = [
        f"word={lower}",
        f"stem={stem(lower)}",
        f"shape={shape(word)}",
        "brief-shape=" + "".join(kind for kind, _ in groupby(shape(word))),
    ]
    for n in (2, 3, 4):
        if len(word) > n:
            features += [f"prefix={word[:n]}", f"suffix={word[-n:]}"]
    marked = f"<{word}>"
    features += [f"gram={marked[i : i + n]}" for n in (2, 3) for i in range(len(marked) - n + 1)]
    if re.search(r"\d", word):
        features += ["has-digit", "number=" + re.sub(r"\d", "0", lower)]
    flags = {
        "alphabetic": word.isalpha(),
        "capitalised": word[0].isupper(),
        "capitals": word.isupper(),
        "greek": GREEK.fullmatch(lower),
        "roman": ROMAN.fullmatch(word),
    }
    features += [name for name, holds in flags.items() if holds]
    return list(dict.fromkeys(features))
