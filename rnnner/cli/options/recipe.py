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
from rnnner.model.config import ARCHITECTURE, Config
from rnnner.nn import CELLS

_CONFIG_OPTIONS: dict[str, dict[str, Any]] = {
    "encoder": {"type": click.Choice(["nn", *CELLS]), "help": "[default: lstm]"},
    "features": {
        "type": click.Choice(["we", "ce", "we+ce"]),
        "help": "Word embeddings, character embeddings, or both.",
    },
    "hidden": {"type": int, "help": "Hidden units in each direction."},
    "untyped": {"is_flag": True, "default": None, "help": "Call every type Disease."},
    "types": {"metavar": "A,B", "help": "Learn only the mentions of these types."},
    "epochs": {"type": int, "help": "The most epochs to run."},
    "patience": {"type": int, "help": "Stop after this many epochs with no better dev F1."},
    "batch_size": {"type": int, "help": "Sentences an update."},
    "rate": {"type": float, "help": "Learning rate."},
    "seed": {"type": int, "help": "[default: 0]"},
}

_OPTIONS = (
    click.option(
        "--recipe",
        type=click.Choice(["modern", "paper"]),
        default="modern",
        show_default=True,
        help="Sets the default of each option below.",
    ),
    *(click.option(f"--{n.replace('_', '-')}", **how) for n, how in _CONFIG_OPTIONS.items()),
    click.option(
        "--vectors",
        metavar="NAME|FILE",
        help="Word vectors: `paper`, `zero`, `random`, or a word2vec or GloVe file.  "
        "[default: those of the bundled general model]",
    ),
    click.option(
        "--lexicon",
        type=click.Path(exists=True, dir_okay=False),
        help="A file of names, one a line, whose matches become a feature.",
    ),
    click.option("--init", metavar="NAME|FILE", help="Fine-tune this model."),
)


@dataclass(frozen=True)
class Recipe:
    config: Config
    vectors: str | None
    lexicon: str | None
    init: str | None

    def warn_if_seen(self, scored: Iterable[str]) -> None:
        """The bundled models, vectors and all, learned from every dataset but its test split."""
        config = self.config
        if self.init:
            inherits = self.init in BUNDLED_MODELS
        else:
            inherits = config.uses_words and config.word_init == "pretrained" and not self.vectors
        for name in scored:
            if inherits and is_dataset(name) and not name.endswith(":test"):
                cause = f"the {self.init} model" if self.init else "the default word vectors"
                logging.getLogger("rnnner").warning(
                    "%s: scores on it will be too high, as %s learned from its labels", name, cause
                )

    def resources(self) -> dict[str, Any]:
        """The keyword arguments of `rnnner.train`, read from their files."""
        from rnnner.datasets.vectors import load_vectors
        from rnnner.model.tagger import load

        return {
            "vectors": load_vectors(self.vectors) if self.vectors else None,
            "lexicon": self.lexicon,
            "init": load(self.init) if self.init else None,
        }


def recipe_options(command: Command) -> Command:
    """Add --recipe and the rest; the command gets them as `recipe`, a Recipe."""

    @wraps(command)
    def gathered(*arguments: Any, recipe: str, **values: Any) -> Any:
        changes = {name: values.pop(name) for name in _CONFIG_OPTIONS}
        changes = {name: value for name, value in changes.items() if value is not None}
        vectors, lexicon, init = (values.pop(name) for name in ("vectors", "lexicon", "init"))
        if init and (vectors or lexicon or changes.keys() & ARCHITECTURE):
            raise click.UsageError("--init brings its own network, vectors and lexicon")
        if "types" in changes:
            changes["types"] = tuple(name.strip() for name in changes["types"].split(","))
        if vectors in ("zero", "random"):
            changes, vectors = changes | {"word_init": vectors}, None
        config = getattr(Config, recipe)(**changes)
        return command(*arguments, recipe=Recipe(config, vectors, lexicon, init), **values)

    decorated: Command = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
