"""`rnnner concept`"""

from typing import TYPE_CHECKING, Any

import click

from rnnner.cli.display.reports import echo_json, echo_table, json_option, printable
from rnnner.cli.options.stages import vocabulary_option

if TYPE_CHECKING:
    from rnnner.linking.concepts import Concept


@click.command("concept")
@click.argument("words", nargs=-1, required=True, metavar="NAME|ID")
@vocabulary_option
@json_option
def command(words: tuple[str, ...], vocabulary: str | None, as_json: bool) -> None:
    """Show the best concepts for a name, or the concept with an id.

    A score is the probability that the concept is the right one. An id may be MeSH's, OMIM's or
    Mondo's.

    \b
    Examples:
      rnnner concept "Wilson's disease"
      rnnner concept OMIM:277900 --json
      rnnner concept "short fingers" --vocabulary hp.obo.gz
    """
    from rnnner.linking.linker import load_linker
    from rnnner.scoring.concepts import is_id

    query = " ".join(words).strip()
    if not query:
        raise click.UsageError("give a name or an id")
    linker = load_linker(vocabulary)
    if concept := linker.model.labels.find(query):
        _echo_concept(concept, linker.model.parents(concept), as_json)
    elif is_id(query):
        raise click.ClickException(f"{printable(query)}: no concept has this id")
    else:
        found = [_record(*c.concepts) | {"score": c.score} for c in linker.candidates(query)]
        _echo_candidates(query, linker.concept_of(query), found, as_json)


def _record(*concepts: "Concept") -> dict[str, Any]:
    return {
        "concept": "|".join(concept.id for concept in concepts),
        "name": "|".join(concept.name for concept in concepts),
        "ids": [id for concept in concepts for id in concept.ids],
    }


def _echo_concept(concept: "Concept", parents: list["Concept"], as_json: bool) -> None:
    if as_json:
        echo_json(_record(concept) | {"parents": [_record(parent) for parent in parents]})
        return
    lines = [f"{concept.id}  {concept.name}"]
    lines += [f"Other ids: {', '.join(concept.ids[1:])}"] if concept.ids[1:] else []
    lines += [f"A kind of: {parent.id}  {parent.name}" for parent in parents]
    click.echo("\n".join(map(printable, lines)))


def _echo_candidates(name: str, link: str | None, found: list[dict], as_json: bool) -> None:
    if as_json:
        echo_json({"query": name, "concept": link, "candidates": found})
        return
    if found:
        columns = "score", "concept", "name"
        echo_table(columns, ([candidate[column] for column in columns] for candidate in found))
    if link is None:
        click.echo("No concept fits well enough: a mention of this name stays unlinked.")
