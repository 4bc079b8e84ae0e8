"""Texts with their answers written in.

[x] is an affirmed mention, [-x] a negated one and [?x] an uncertain one. A context follows a bar,
as in [x|past]. Braces stand for square brackets of the text itself.
"""

import re
from dataclasses import replace

from rnnner.assertion.marking import load_marker
from rnnner.text.document import Document, Mention

SIGNS = {"-": "negated", "?": "uncertain", "": "affirmed"}
BRACKETS = str.maketrans("{}", "[]")


def parse(written):
    text, mentions = "", []
    pieces = re.findall(r"([^\[]*)(?:\[([-?]?)([^\]|]*)\|?(\w*)\])?", written)
    for plain, sign, name, context in pieces:
        text += plain.translate(BRACKETS) + name
        if name:
            mention = Mention(len(text) - len(name), len(text), name, "Disease")
            context = context.lower() or None
            mentions.append(replace(mention, assertion=SIGNS[sign], context=context))
    return Document("d", text, tuple(mentions))


def bare(document):
    mentions = (replace(m, assertion=None, context=None) for m in document.mentions)
    return replace(document, mentions=tuple(mentions))


def mark(document):
    return load_marker()([bare(document)])[0]


def answers(document, fields=("assertion", "context")):
    return [(m.text, *(getattr(m, field) for field in fields)) for m in document.mentions]


def check(written, fields=("assertion", "context")):
    """The text gets its answers as written and in lower case, and a single line in capitals too."""
    for text in (written, written.lower(), *[written.upper()] * ("\n" not in written)):
        assert answers(mark(parse(text)), fields) == answers(parse(text), fields), text


def lines(block):
    return block.strip().split("\n")
