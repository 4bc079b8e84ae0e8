"""`rnnner concept`"""

from typing import TYPE_CHECKING, Any

import click

from rnnner.cli.display.reports import echo_json, echo_table, json_option, printable
from rnnner.cli.options.stages import vocabulary_option

if TYPE_CHECKING:
    from rnnner.concepts.vocabulary import Concept


@click.command("concept")
@click.argument("words", nargs=-1, required=True, metavar="NAME|ID|CODE")
@vocabulary_option
@json_option
def command(words: tuple[str, ...], vocabulary: str | None, as_json: bool) -> None:
    """Show the best concepts for a name, or the concept with an id or a code.

    A score is the probability that the concept is the right one. An id or a code may be from MeSH,
    OMIM, Mondo, Orphanet, ICD-10-CM, the Disease Ontology or the UMLS.

    \b
    Examples:
      rnnner concept "Wilson's disease"
      rnnner concept ORPHA:905 --json
      rnnner concept "short fingers" --vocabulary hp.obo.gz
    """
    from rnnner.linking.lookup import Lookup

    query = " ".join(words).strip()
    if not query:
        raise click.UsageError("give a name, an id or a code")
    lookup = Lookup(vocabulary)
    if concept := lookup.vocabulary.find(query):
        _echo_concept(concept, as_json)
    else:
        lookup.check_is_name(query)
        linker = lookup.linker
        found = [_record(*c.concepts) | {"score": c.score} for c in linker.candidates(query)]
        _echo_candidates(query, linker.concept_of(query), found, as_json)


def _record(*concepts: "Concept") -> dict[str, Any]:
    from rnnner.concepts.codes import joined_codes

    return {
        "concept": "|".join(concept.id for concept in concepts),
        "name": "|".join(concept.name for concept in concepts),
        "ids": [id for concept in concepts for id in concept.ids],
        "codes": joined_codes(concept.codes for concept in concepts),
    }


def _echo_concept(concept: "Concept", as_json: bool) -> None:
    if as_json:
        echo_json(_record(concept) | {"parents": [_record(parent) for parent in concept.parents]})
        return
    codes = [f"{kind} {', '.join(own)}" for kind, own in concept.codes.items() if own]
    lines = [f"{concept.id}  {concept.name}"]
    lines += [f"Other ids: {', '.join(concept.ids[1:])}"] if concept.ids[1:] else []
    lines += [f"A kind of: {parent.id}  {parent.name}" for parent in concept.parents]
    lines += [f"Codes: {'; '.join(codes)}"] if codes else []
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
