"""Choosing a recipe, and saying why."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

from rnnner.model.config import MOST_CORRECTED_DOCUMENTS, Config
from rnnner.model.tagger import Tagger
from rnnner.text.document import Document
from rnnner.training import slips
from rnnner.training.examples import wanted

log = logging.getLogger("rnnner")


class Plan(NamedTuple):
    config: Config
    documents: list[Document]
    dev: list[Document] | None


def default_plan(
    documents: list[Document], dev: list[Document] | None, init: Tagger | None, **changes: Any
) -> Plan:
    """The recipe that suits the documents and the starting model, with the user's `changes`."""
    config = Config.modern(**changes)
    documents, dev = slips.annotated(documents), dev and slips.annotated(dev)
    if init is None:
        log.info("recipe: modern, the default for a new model")
        return Plan(config, documents, dev)
    if init.config.trained_on == checksum(documents):
        config = replace(init.config, **changes)
        name = recipe_name(config)
        log.info("recipe: %s with the model's own settings, to go on with the same documents", name)
        return _mended(Plan(config, documents, dev), init)

    config, documents, dev = _mended(Plan(config, documents, dev), init)
    learned = wanted(documents, config)
    new = sorted({m.type for d in learned for m in d.mentions} - set(init.types))
    are_few = len(documents) <= MOST_CORRECTED_DOCUMENTS
    if are_few and not (config.types or config.untyped):
        slips.refuse_doubtful_types(learned, init)
    changes = {"agreement": init.config.agreement} | changes | {"types": config.types}
    if are_few and not new and init.config.uses_words:
        slips.refuse_partial_annotation(learned, init)
        log.info(
            "recipe: fine-tuning, since the model knows every type and the documents are few (%d)",
            len(documents),
        )
        return Plan(Config.fine_tuning(**changes), documents, dev)

    if recipe_name(init.config) == "paper":
        config = replace(replace(init.config, untyped=False), **changes)
    else:
        config = Config.modern(**changes)
    if new:
        reason = f"the model lacks the type {', '.join(new[:8])}"
    elif are_few:
        reason = "the model has no word vectors to correct"
    else:
        reason = f"there are over {MOST_CORRECTED_DOCUMENTS} documents"
    log.warning(
        "recipe: %s, since %s. The whole network learns, and forgets what these documents lack",
        *(recipe_name(config), reason),
    )
    return Plan(config, documents, dev)


def given_plan(
    config: Config, documents: list[Document], dev: list[Document] | None, init: Tagger | None
) -> Plan:
    """The user has chosen the recipe. Fine-tuning moves the network too little to learn a type."""
    plan = Plan(config, slips.annotated(documents), dev and slips.annotated(dev))
    if init is None or not config.correcting:
        return plan
    plan = _mended(plan, init)
    learned = wanted(plan.documents, plan.config)
    if new := {m.type for d in learned for m in d.mentions} - set(init.types):
        raise slips.unknown_type(min(new), "fine-tuning learns no new type", learned, init)
    return plan


def _mended(plan: Plan, init: Tagger) -> Plan:
    config, documents, dev = plan
    annotated = sum(bool(document.mentions) for document in documents)
    if not config.untyped:
        labels = Counter(
            m.type for document in (*documents, *(dev or ())) for m in document.mentions
        )
        known = slips.known_labels(labels, init.types, annotated > MOST_CORRECTED_DOCUMENTS)
        documents, dev = slips.relabelled(documents, known), dev and slips.relabelled(dev, known)
        config = replace(config, types=_renamed(config.types, known))
    types = {m.type for document in wanted(documents, config) for m in document.mentions}
    return Plan(config, slips.without_overlooked(documents, types, init), dev)


def _renamed(types: Sequence[str], labels: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(labels.get(name, name) for name in types))


def recipe_name(config: Config) -> str:
    if config.correcting:
        return "fine-tuning"
    return "paper" if config.optimizer == "adagrad" else "modern"


def checksum(documents: Sequence[Document]) -> int:
    """Of the texts and their mentions' spans, in any order and under any labels. Never 0."""
    records = (
        ascii((d.text, [(m.start, m.end) for m in d.mentions])) for d in documents if d.mentions
    )
    return 1 + sum(crc32(record.encode()) for record in records)
