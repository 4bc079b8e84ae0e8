"""The name under which a browser keeps a page's edits: a hash of its documents and mentions.

They are hashed as release 1.0.0 wrote them in JSONL. This module spells those lines itself, and
must never spell them otherwise, or a page made again from the same input would lose its edits.
"""

import json
from typing import Any

Record = dict[str, Any]  # a document or a mention, as an object of JSONL

_RELEASED = ("id", "text", "mentions", "title_end", "tokens", "passages", "relations")
_OF_DOCUMENT = (*_RELEASED, "differences")  # only a page of two annotators' work has those
_OF_MENTION = ("start", "end", "text", "type", "score", "concept", "fragments", "parts")


def hashed_line(record: Record) -> bytes:
    mentions = [_only(_OF_MENTION, mention) for mention in record["mentions"]]
    line = json.dumps(_only(_OF_DOCUMENT, {**record, "mentions": mentions}), ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return f"{line}\n".encode()


def _only(keys: tuple[str, ...], record: Record) -> Record:
    return {key: record[key] for key in keys if key in record}
