"""From one record, a JSON object or a row of Parquet, to a Document."""

from collections import Counter
from dataclasses import replace
from typing import Any

from rnnner.formats.jsonl import annotations, databases, own_fields
from rnnner.formats.jsonl.annotations import Record
from rnnner.formats.reading import unread
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.json_values import array, check_depth, mapping, string
from rnnner.formats.reading.records import Claim, checked_mentions, citation, pmid_in, titled
from rnnner.formats.reading.source import Source
from rnnner.formats.tables.columns import Columns, find_columns, missing_columns, plain_name
from rnnner.text.document import Document
from rnnner.text.unfrozen import changed

_ROLES = ("id", "title", "text", "year", "journal", "doi", "pmid")
_BOOKKEEPING = {"_input_hash", "_task_hash", "_view_id", "_session_id", "_timestamp", "answer"}


class DocumentMaker:
    """Makes the documents of one file, and remembers which dotted paths led anywhere."""

    def __init__(self, source: Source) -> None:
        self._source, options = source, source.options
        asked = (options.id_column, options.title_column, options.text_column)
        self._asked = dict(zip(_ROLES, asked))
        self._paths = [path for path in asked if path and "." in path]
        self._missed: Counter[str] = Counter()
        self._records = 0

    def document(self, place: int, value: Any) -> Document | None:
        is_pair = annotations.is_pair(value)
        value = {**value[1], "text": value[0]} if is_pair else value
        record = mapping(value, "a document")
        if annotations.is_rejected(record):
            self._source.doubts["examples that were rejected or ignored, left out"] += 1
            return None
        self._records += 1
        if layout := None if "mentions" in record else databases.layout_of(record):
            return self._from_layout(place, record, layout)
        if not self._paths and {list, dict}.isdisjoint(map(type, record.values())):
            return self._from_keys(
                place, record, record, annotations.state_of(record), is_flat=True
            )
        flat = row = record
        if annotations.is_task(record):
            flat, row = annotations.from_task(record, self._source), annotations.task_row(record)
        for path in self._paths:
            if plain_name(path) not in map(plain_name, flat):
                flat = flat | {path: self._found(path, databases.at(record, path))}
        if annotations.token_key(flat) and not self._has_text(flat):
            words = flat[annotations.token_key(flat) or ""]
            joined = " ".join(string(word, "a token") for word in words)
            return self._from_keys(place, {**flat, "text": joined}, row, None, is_joined=True)
        return self._from_keys(place, flat, row, None if is_pair else annotations.state_of(record))

    def check_paths_were_found(self) -> None:
        """A record may lack a path, but one that no record has is a mistake."""
        for path, count in (+self._missed).items():
            if count == self._records:
                self._source.reject(None, f"no record has a value at {path!r}")
            else:
                self._source.doubts[f"records with no value at {path!r}"] += count

    def _found(self, path: str, value: Any) -> Any:
        self._missed[path] += value is None
        return value

    def _has_text(self, record: Record) -> bool:
        columns = find_columns(tuple(record), self._source.options)
        return bool(columns and columns.text is not None)

    def _from_layout(self, place: int, record: Record, layout: databases.Layout) -> Document:
        values, used = {}, set[str]()
        for role in _ROLES:
            asked = self._asked.get(role)
            paths = [asked] if asked else getattr(layout, role).split()
            if role == "title" and self._asked["text"] and not asked:
                paths = []  # as in a table, the text alone is then read
            found = (layout.find(record, path) for path in paths)
            values[role] = next((value for value in found if value not in (None, "")), None)
            used.update(paths)
            if asked:
                self._found(asked, values[role])
        id = string(values["id"], "the id") or str(place)
        title, text = (layout.clean(values[role], f"the {role}") for role in ("title", "text"))
        metadata = citation(values["year"], values["journal"], values["doi"])
        check_depth(record.values())
        usual = {"id": id, "title": title, "text": text, **dict(metadata)}  # its own may be nested
        row = record | {name: cell for name, cell in usual.items() if name not in record}
        about = {"pmid": pmid_in(values["pmid"]), "row": tuple(row.items())}
        document = titled(
            id, title, text, metadata=metadata, state=annotations.state_of(record), **about
        )
        if layout.sections and not self._asked["text"]:
            document = _with_sections(document, record, layout)
            used.update(path for _, path in layout.sections)
        if key := annotations.span_key(record):
            claims = annotations.span_claims(record, key, document.text, self._source)
            document = replace(document, mentions=checked_mentions(id, document.text, claims))
            used.add(key)
        inner = record.get(layout.within)
        unread.notice(self._source, _others(inner if isinstance(inner, dict) else record, used))
        return document

    def _from_keys(
        self,
        place: int,
        record: Record,
        row: Record,
        state: str | None,
        is_joined: bool = False,
        is_flat: bool = False,
    ) -> Document:
        source, keys, values = self._source, tuple(record), list(record.values())
        columns = find_columns(keys, source.options)
        if columns is None:
            raise BadRecord(missing_columns(keys, source.options, "key"))

        def cell(index: int | None) -> str:
            return "" if index is None else string(values[index], quote(keys[index]))

        if not (id := next(filter(None, map(cell, columns.ids)), "")):
            source.doubts["records with an empty id, given their position"] += bool(columns.ids)
            id = str(place)
        title, text = cell(columns.title), cell(columns.text)
        used = {keys[index] for index in columns.read}
        is_text = columns.text is not None and plain_name(keys[columns.text]) == "text"
        fields: dict[str, Any] = {**columns.about(values), "state": state}
        claims: list[Claim] = []
        own = next((key for key in keys if key.lower() == "mentions"), None)
        if own and not annotations.are_of_another_kind(record[own]):
            claims = [own_fields.claim(mention) for mention in array(record[own], "'mentions'")]
            used.add(own)
        elif not is_flat and (is_text or not title or (is_text := _spans_quote(record, text))):
            # Beside a title and an abstract, only quoted words can say which the offsets index.
            claims = self._foreign_claims(record, text, is_joined, used, fields)
        # Offsets index "text", and a title that it repeats is there already.
        if is_text and title and (claims or is_joined or text.startswith(title)):
            used.discard(keys[columns.title or 0])
            title = ""
        joined = titled(id, title, text)
        fields |= own_fields.structure(record, joined.text, used)
        others = [(key, value) for key, value in record.items() if key not in used]
        if others:
            self._warn_of(others, columns, keys, joined.text)
        if not is_flat:
            check_depth(value for key, value in row.items() if key != own)
        left_out = ("values of other keys",) * len(others)
        mentions = checked_mentions(id, joined.text, claims) if claims else ()
        document = changed(joined, mentions=mentions, left_out=left_out, **fields)
        if not source.options.rows:
            return document
        cells = own_fields.row(row, document) if own in used else tuple(row.items())
        return changed(document, row=cells)

    def _foreign_claims(
        self, record: Record, text: str, is_joined: bool, used: set[str], fields: dict[str, Any]
    ) -> list[Claim]:
        """Another tool's mentions. The keys that they take go to `used`, and tokens to `fields`."""
        used.update(key for key in annotations.KEYS if record.get(key) == [])
        if "_input_hash" in record:  # Prodigy's tokens only serve its editor
            used.update(_BOOKKEEPING, ["tokens"])
        if not is_joined and (key := annotations.span_key(record)):
            used.add(key)
            return annotations.span_claims(record, key, text, self._source)
        tokens, tags = annotations.token_key(record), annotations.tag_key(record)
        if not tokens or not (tags or is_joined):
            return []
        try:
            spans = annotations.spans_of_words(record[tokens], text)
            claims = annotations.tag_claims(record[tags], tags, spans) if tags else []
        except BadRecord:
            if is_joined:
                raise
            return []  # the record has a text of its own, and the warning names these keys
        used.update([tokens, tags or tokens])
        if is_joined and (filled := tuple((a, b) for a, b in spans if text[a:b].strip())):
            fields["tokens"] = (filled,)
        return claims

    def _warn_of(
        self, others: list[tuple[str, Any]], columns: Columns, keys: tuple[str, ...], text: str
    ) -> None:
        rivals = [keys[index] for index in columns.rivals]
        for key in rivals:
            self._source.doubts[f"records whose {quote(key)} was not read (see --text-column)"] += 1
        unread.notice(self._source, (pair for pair in others if pair[0] not in rivals), text)


def _with_sections(document: Document, record: Record, layout: databases.Layout) -> Document:
    """Each further section is a paragraph. A list has an item a line."""
    text, cut = document.text, document.title_end or 0
    passages = [(0, cut, "title"), (cut + bool(cut), len(text), "summary")]
    for name, path in layout.sections:
        value = layout.find(record, path)
        items = value if isinstance(value, list) else [value]
        if section := "\n".join(layout.clean(item, f"the {name}") for item in items).strip():
            text += "\n\n" * bool(text) + section
            passages.append((len(text) - len(section), len(text), name))
    if text == document.text:
        return document
    return replace(document, text=text, passages=tuple(p for p in passages if p[0] < p[1]))


def _spans_quote(record: Record, text: str) -> bool:
    key = annotations.span_key(record)
    return key is not None and annotations.quotes_from(record[key], text)


def _others(record: Record, used: set[str], above: str = "") -> list[tuple[str, Any]]:
    """The values that none of the paths in `used` leads to."""
    others = []
    for key, value in record.items():
        path = f"{above}{key}"
        if isinstance(value, dict) and any(taken.startswith(f"{path}.") for taken in used):
            others += _others(value, used, f"{path}.")
        elif path not in used and f"{path}.0" not in used:
            others.append((path, value))
    return others
