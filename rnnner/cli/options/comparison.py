"""The inputs of `evaluate` and `errors`: GOLD and PREDICTED, or one conlleval file."""

import logging

import click

from rnnner.cli.options.files import Command, input_options, read_inputs
from rnnner.datasets.inputs import is_dataset
from rnnner.errors import RnnnerError
from rnnner.formats import ReadOptions
from rnnner.scoring.conlleval import read_conlleval
from rnnner.scoring.metrics import only_types
from rnnner.scoring.pairing import Pair, pair_documents

log = logging.getLogger("rnnner")


def comparison_options(command: Command) -> Command:
    """The command gets `gold`, `predicted`, `untyped`, `types` and `read_options`."""
    decorators = (
        click.argument("gold"),
        click.argument("predicted", required=False),
        click.option("--untyped", is_flag=True, help="Compare spans only (the paper's task A)."),
        click.option(
            "--types", metavar="A,B", help="Keep only these types on both sides, before --untyped."
        ),
        input_options,
    )
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def load_systems(
    gold: str,
    predicted: str | None,
    rival: str | None,
    types: str | None,
    untyped: bool,
    options: ReadOptions,
) -> list[list[Pair]]:
    """The predictions, and the rival's if any, each paired with gold. Types are not flattened."""
    if [gold, predicted, rival].count("-") > 1:
        raise click.UsageError("only one input can be standard input")
    if predicted is not None:
        wanted = list(read_inputs([gold], options))
        names = [predicted] if rival is None else [predicted, rival]
        outputs = [(name, list(read_inputs([name], options))) for name in names]
    elif is_dataset(gold):
        raise click.UsageError(f"{gold} holds no predictions: give PREDICTED too")
    else:
        wanted, found = read_conlleval(gold, options)
        outputs = [(gold, found)]
        outputs += [(rival, read_conlleval(rival, options)[1])] if rival else []
    if not wanted:
        raise RnnnerError(f"{gold}: no documents")
    systems = [pair_documents(wanted, found, (gold, name)) for name, found in outputs]

    if types is not None:
        kept = {name.strip() for name in types.split(",")}
        known = {t for pairs in systems for side in (0, 1) for t in _types(pairs, side)}
        if unknown := sorted(kept - known):
            present = ", ".join(sorted(known)) or "none"
            raise RnnnerError(f"--types: no mention is {unknown[0]!r}; the types are {present}")
        systems = [[(only_types(a, kept), only_types(b, kept)) for a, b in s] for s in systems]
    if not (gold_types := _types(systems[0], 0)):
        log.warning("%s: no gold mentions", gold)
    for (name, _), pairs in zip(outputs, systems):
        if not (found_types := _types(pairs, 1)):
            log.warning("%s: no predicted mentions", name)
        elif gold_types and not untyped and not gold_types & found_types:
            log.warning("%s: no type in common with the gold mentions; try --untyped", name)
    return systems


def _types(pairs: list[Pair], side: int) -> set[str]:
    return {mention.type for pair in pairs for mention in pair[side].mentions}
