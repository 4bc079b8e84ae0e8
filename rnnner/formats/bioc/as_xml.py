"""BioC XML, translated to and from the shape of BioC JSON, which has the same content."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import TextIO
from xml.etree.ElementTree import Element

from rnnner.formats.bioc import reading as bioc_reading
from rnnner.formats.bioc import writing as bioc_writing
from rnnner.formats.bioc.writing import Node
from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.source import Source
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document

_PREAMBLE = ("source", "date", "key", "infon", "version")
_LISTS = ("passage", "sentence", "annotation", "relation", "location", "node")
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # in XML 1.0, even if escaped
_ESCAPES = (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;"))


def recognises(source: Source) -> bool:
    return xml_records.root_tag(source) == "collection"


def read(source: Source) -> Iterator[Document]:
    def parse(record: tuple[str, int]) -> Document:
        node = _node(xml_records.tree(*record))
        return bioc_reading.document({"passages": [], **node}, source)

    records = xml_records.records(source, ("collection", "document"), ("document",), _PREAMBLE)
    return source.documents(((line, (xml, line)) for line, xml in records), parse)


def _node(element: Element) -> Node:
    node: Node = {**element.attrib} if element.tag == "location" else {}
    for child in element:
        if child.tag in _LISTS:
            node.setdefault(child.tag + "s", []).append(_node(child))
        elif child.tag == "infon":
            node.setdefault("infons", {})[child.get("key", "")] = "".join(child.itertext()).strip()
        elif child.tag in ("id", "offset", "text"):
            node[child.tag] = "".join(child.itertext())
        elif child.tag != "version":
            raise BadRecord(f"<{child.tag[:40]}> is not a BioC element")
    return node


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    losses = Losses()

    def element(tag: str, text: str, attributes: str = "") -> str:
        text, count = _ILLEGAL.subn(" ", text)
        losses["control characters written as spaces"] += count
        for character, entity in _ESCAPES:
            text = text.replace(character, entity)
        return f"<{tag}{attributes}>{text}</{tag}>"

    def infons(node: Node) -> str:
        pairs = node["infons"].items()
        return "".join(element("infon", value, f' key="{escape(key)}"') for key, value in pairs)

    def annotation(node: Node) -> str:
        location = '<location offset="{offset}" length="{length}"/>'
        locations = "".join(map(location.format_map, node["locations"]))
        content = infons(node) + locations + element("text", node["text"])
        return f'<annotation id="{node["id"]}">{content}</annotation>\n'

    def passage(node: Node) -> str:
        content = f"{infons(node)}<offset>{node['offset']}</offset>{element('text', node['text'])}"
        return f"<passage>{content}\n{''.join(map(annotation, node['annotations']))}</passage>\n"

    def relation(node: Node) -> str:
        return f'<relation id="{node["id"]}">{infons(node)}</relation>\n'

    stream.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    )
    preamble = "".join(element(tag, bioc_writing.COLLECTION[tag]) for tag in _PREAMBLE[:3])
    stream.write(f"<collection>{preamble}\n")
    for node in map(bioc_writing.node, documents):
        content = [infons(node), *map(passage, node["passages"]), *map(relation, node["relations"])]
        stream.write(f"<document>{element('id', node['id'])}\n{''.join(content)}</document>\n")
    stream.write("</collection>\n")
    return losses
