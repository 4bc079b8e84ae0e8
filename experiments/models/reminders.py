"""A step: model-labelled sentences that show what a model forgets when it is tuned on the corpora.

The corpora define nearly all of their short forms, and have few names with a comma, few
coordinations and few germs that are named after a disease.
"""

import random
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.misleading import holds_any, short_sentences
from experiments.models.names import SYMBOL, Names, name_key
from experiments.models.other_names import OtherNames
from experiments.models.reading import listed_spans
from experiments.models.swaps import coordinations, in_prose, single_frames, with_names
from rnnner.features.lexicon import Lexicon
from rnnner.formats import write


def reminders(
    output: str, labels: str, lexicon: str, short_forms: int, others: int, commas: int, joined: int
) -> dict[str, Any]:
    """The last four are numbers of sentences. In `others`, a listed name is part of another."""
    rng, names = random.Random(0), Names.read(lexicon)
    pool = short_sentences(documents(labels)[::3])
    short = [s for s in pool if any(SYMBOL.fullmatch(m.text) for m in s.mentions)]
    outer = OtherNames(set(map(name_key, names.all))).find(pool)
    misleading = [
        sentence
        for sentence, spans, inner in zip(pool, outer, listed_spans(Lexicon.of(names.all), pool))
        if any(holds_any(span, inner) for span in spans)
    ]
    found = rng.sample(short, short_forms) + rng.choices(misleading, k=others)
    inverted = [n for kind in ("headings", "preferred") for n in names.kinds[kind] if "," in n]
    whole = [rng.choice((name, in_prose(name))) for name in rng.sample(inverted, commas)]
    whole += rng.sample(list(coordinations(names.kinds["headings"], rng)), joined)
    single = single_frames(pool)
    found += (with_names(rng.choice(single), iter([name])) for name in whole)
    write(found, FILES / output, "jsonl")
    return {"sentences": len(found), "with a name in another": len(misleading)}
