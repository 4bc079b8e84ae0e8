"""The options that say how to train, shared by `train` and `corpus crossval`."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from rnnner.cli.options.files import Command
from rnnner.datasets.inputs import is_dataset
from rnnner.model.bundle import BUNDLED_MODELS
from rnnner.model.config import ARCHITECTURE, MOST_CORRECTED_DOCUMENTS, Config
from rnnner.nn import CELLS
from rnnner.text.document import Document

_RECIPES = {"modern": Config.modern(), "paper": Config.paper(), "fine-tuning": Config.fine_tuning()}


def _defaults(field: str) -> str:
    values = {name: getattr(config, field) for name, config in _RECIPES.items()}
    shown = [f"{value} for {name}" for name, value in values.items()]
    return f"[default: {values['modern'] if len(set(values.values())) == 1 else ', '.join(shown)}]"


_CONFIG_OPTIONS: dict[str, dict[str, Any]] = {
    "encoder": {"type": click.Choice(["nn", *CELLS]), "help": _defaults("encoder")},
    "features": {
        "type": click.Choice(["we", "ce", "we+ce"]),
        "help": f"Word embeddings, character embeddings, or both.  {_defaults('features')}",
    },
    "hidden": {"type": int, "help": f"Hidden units in each direction.  {_defaults('hidden')}"},
    "window": {"type": int, "help": f"Words that the nn encoder sees; odd.  {_defaults('window')}"},
    "untyped": {"is_flag": True, "default": None, "help": "Call every type Disease."},
    "types": {"metavar": "A,B", "help": "Learn only the mentions of these types."},
    "epochs": {"type": int, "help": f"The most epochs to run.  {_defaults('epochs')}"},
    "patience": {
        "type": int,
        "help": f"Stop after this many epochs with no better dev F1.  {_defaults('patience')}",
    },
    "batch_size": {"type": int, "help": f"Sentences an update.  {_defaults('batch_size')}"},
    "rate": {"type": float, "help": f"The network's learning rate.  {_defaults('rate')}"},
    "word_rate": {
        "type": float,
        "help": f"That of word vectors, if they learn.  {_defaults('word_rate')}",
    },
    "seed": {"type": int, "help": _defaults("seed")},
}

_OPTIONS = (
    click.option(
        "--recipe",
        type=click.Choice(list(_RECIPES)),
        help="Sets the default of each option below.  [default: modern; with --init, the model's "
        f"own on the same documents, or fine-tuning on at most {MOST_CORRECTED_DOCUMENTS} others]",
    ),
    *(click.option(f"--{n.replace('_', '-')}", **how) for n, how in _CONFIG_OPTIONS.items()),
    click.option(
        "--vectors",
        metavar="NAME|FILE",
        help="Word vectors: `paper`, `paper-50d`, `zero`, `random`, or a word2vec or GloVe "
        "file.  [default: those of the bundled general model]",
    ),
    click.option(
        "--lexicon",
        type=click.Path(exists=True, dir_okay=False),
        help="A file of names, one a line, whose matches become a feature.",
    ),
    click.option("--init", metavar="NAME|FILE", help="Fine-tune this model, or go on with it."),
)


@dataclass(frozen=True)
class Recipe:
    name: str | None
    changes: dict[str, Any]
    vectors: str | None
    lexicon: str | None
    init: str | None

    def warn_if_seen(self, scored: Iterable[str]) -> None:
        """The bundled models learned from every dataset but its test split."""
        for name in scored:
            if self.init in BUNDLED_MODELS and is_dataset(name) and not name.endswith(":test"):
                logging.getLogger("rnnner").warning(
                    "%s: scores on it will be too high, as %s learned from it", name, self.init
                )

    def arguments(self, documents: list[Document], dev: list[Document] | None) -> dict[str, Any]:
        """The keyword arguments of `rnnner.train`, read from their files."""
        from rnnner.datasets.vectors import load_vectors
        from rnnner.model.name_lists import listed_names
        from rnnner.model.tagger import load
        from rnnner.training.plan import default_plan

        init = load(self.init) if self.init else None
        if self.name is None:
            config, documents, dev = default_plan(documents, dev, init, **self.changes)
        else:
            config = getattr(Config, self.name.replace("-", "_"))(**self.changes)
            logging.getLogger("rnnner").info("recipe: %s, as --recipe asks", self.name)
        return {
            "documents": documents,
            "dev": dev,
            "config": config,
            "vectors": load_vectors(self.vectors) if self.vectors else None,
            "lexicon": listed_names(self.lexicon) if self.lexicon else None,
            "init": init,
        }


def recipe_options(command: Command) -> Command:
    """Add --recipe and the rest; the command gets them as `recipe`, a Recipe."""

    @wraps(command)
    def gathered(*arguments: Any, recipe: str | None, **values: Any) -> Any:
        changes = {name: values.pop(name) for name in _CONFIG_OPTIONS}
        changes = {name: value for name, value in changes.items() if value is not None}
        vectors, lexicon, init = (values.pop(name) for name in ("vectors", "lexicon", "init"))
        if init and (vectors or lexicon or changes.keys() & ARCHITECTURE):
            raise click.UsageError("--init brings its own network, vectors and lexicon")
        if "types" in changes:
            changes["types"] = tuple(name.strip() for name in changes["types"].split(","))
        if vectors in ("zero", "random"):
            changes, vectors = changes | {"word_init": vectors}, None
        if recipe == "fine-tuning" and not init:
            raise click.UsageError("--recipe fine-tuning needs --init")
        Config(**changes)  # a bad value is refused before any file is read
        return command(*arguments, recipe=Recipe(recipe, changes, vectors, lexicon, init), **values)

    decorated: Command = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
