"""Documents written as text: "[gout] and [asthma|Modifier]"."""

import re

from rnnner import Document, Mention


def marked(source, id="1"):
    text, mentions = "", []
    for i, part in enumerate(re.split(r"[\[\]]", source)):
        name, _, kind = part.partition("|")
        if i % 2:
            mentions.append(Mention(len(text), len(text) + len(name), name, kind or "Disease"))
        text += name
    return Document(id, text, tuple(mentions))
