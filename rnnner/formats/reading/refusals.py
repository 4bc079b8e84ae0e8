"""Files that can be recognised but are not read: what each is, and what to do with it."""

import re

from rnnner.formats.reading.decoding import BYTE_ORDER_MARKS
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.source import Source
from rnnner.formats.reading.xml_records import root_tag

_UNPACK = "unpack it, and name the files or their folder"
_SAVE_TABLE = "save it as CSV or .xlsx"
_SAVE_TEXT = "save it as plain text"
_EXPORT = "export the references as RIS"
_FORCE = "to tag it as it stands, use --from text"

_BY_SUFFIX = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], f"HTML; {_SAVE_TEXT} or, {_FORCE}"),
    ".bib": f"BibTeX; {_EXPORT}",
    ".enw": f"EndNote's tagged format; {_EXPORT}",
}

# Patterns that match at a file's start.
_BY_BYTES = (
    (rb".{257}ustar[\0 ]|.{99}\0(?:[0-7 ]{7}[\0 ]){3}", f"a tar archive; {_UNPACK}"),
    (rb"PK\x03\x04.{26}model\.json", "a model file; give it to --model"),
    (rb"PK\x03\x04.*word/(document|_rels)", f"a Word document; {_SAVE_TEXT}"),
    (rb"PK\x03\x04.*ppt/(slides|presentation)", f"a PowerPoint file; {_SAVE_TEXT}"),
    (
        rb"PK\x03\x04.{26}mimetype.{,40}opendocument",
        f"an OpenDocument file; {_SAVE_TABLE}, or text",
    ),
    (rb"PK(\x03\x04|\x05\x06)", f"a zip archive, and no Excel workbook; {_UNPACK}"),
    (rb"7z\xbc\xaf", f"a 7-Zip archive; {_UNPACK}"),
    (rb"Rar!\x1a", f"a RAR archive; {_UNPACK}"),
    (rb"\xfd7zXZ", "compressed with xz; decompress it, as only gzip is read"),
    (rb"]\0\0..\xff{8}", "compressed with lzma; decompress it, as only gzip is read"),
    (rb"\x1f\x9d", "compressed as .Z; decompress it, as only gzip is read"),
    (rb"BZh\d(1AY|\x17rE)", "compressed with bzip2; decompress it, as only gzip is read"),
    (rb"\(\xb5/\xfd", "compressed with zstd; decompress it, as only gzip is read"),
    (rb'\x04"M\x18', "compressed with lz4; decompress it, as only gzip is read"),
    (rb"\x1f\x8b", "compressed with gzip twice; decompress it once"),
    (
        rb"\xd0\xcf\x11\xe0",
        "an Excel 97 (.xls) or Word 97 (.doc) file, or one with a password; "
        "save it as .xlsx, CSV or plain text",
    ),
    (rb"\s*%PDF-", "a PDF file; extract its text first"),
    (rb"%!PS", "a PostScript file; extract its text first"),
    (rb"\s*\{\\rtf", f"an RTF file; {_SAVE_TEXT}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
        "an image, not text; extract its text first",
    ),
    (rb"SQLite format 3\0", "an SQLite database (or an EndNote library); export CSV or RIS"),
    (rb"ARROW1\0|FEA1\0", "an Arrow or Feather file; save it as Parquet"),
    (rb"\x80[\x02-\x05]", "a Python pickle, not text; save it as CSV, Parquet or JSONL"),
    (rb"\x93NUMPY|\x89HDF", "an array of numbers, not text"),
    (rb"\$FL[23]@|<stata_dta>|RDX\d\n|X\n\0\0\0", f"data of SPSS, Stata or R; {_SAVE_TABLE}"),
)
# Abstracts from the web may begin with <p>, <h4> or <i>, and are still text.
_HTML = "html|head|body|meta|title|link|script|style|div|h1|table|ul|section|main|article"
_BY_TEXT = (
    (
        r'(?s)<!.{,2000}content="rnnner differences"',
        "a page of differences; open it in a browser, and download the reconciled file",
    ),
    (r"(?s).{,2000}<Workbook\b", f"an Excel 2003 XML workbook; {_SAVE_TABLE}"),
    (r"(?s).{,200}<xml>\s*<records>", f"EndNote XML; {_EXPORT}"),
    (
        rf"(?is).{{,2000}}<(!doctype\s+html|html[\s>]|body[\s>])"
        rf"|(<!--.{{,2000}}?-->\s*)?<({_HTML})[\s>].*</\w",
        _BY_SUFFIX[".html"],
    ),
    (r"(?ms).{,2000}^\s*@[A-Za-z]+\s*\{[^\n]*,\s*[\w-]+\s*=\s*[{\"\w]", _BY_SUFFIX[".bib"]),
    (r"%[0A-Z] .*(\s*[\r\n]%[0-9A-Z@] .*){2}|%0 [A-Z]", _BY_SUFFIX[".enw"]),
    (r"(?ms).{,200}^RT [A-Z].*^T1 ", f"RefWorks' tagged format; {_EXPORT}"),
    (r"(?ms).{,2000}^<\d+\.? ?>\s+^(UI|VN|AN|DB|Unique Id|Accession)", f"Ovid's text; {_EXPORT}"),
    (r"(?ms).{,2000}^RECORD 1\s+^TITLE\s", f"Embase's plain text; {_EXPORT}"),
    (r"Reference Type: .*\s+Record Number: ", f"EndNote's plain text; {_EXPORT}"),
    (r"Record #\d+ of \d+\s+[A-Z]{2}: ", f"the Cochrane Library's plain text; {_EXPORT}"),
    (
        r"(?s)1: .{,2000}?\sPMID:\s+\d+[.;]",
        "PubMed's Summary (text), which has no abstracts; save the search in the PubMed format",
    ),
    (
        r"(#[^\r\n]*[\r\n]+)*1(-\d)?(\t[^\t\r\n]+){5}\t(\d+|_)(\t[^\t\r\n]+){3}[\r\n]",
        "CoNLL-U, whose last column is no tag; keep two columns, the token and its tag",
    ),
    (r"""(\w+ = )?\[\s*\(\s*["'].*\s*\{\s*["']entities""", "Python source; save the pairs as JSON"),
    (r"Scopus\s+EXPORT DATE", f"Scopus' plain text; {_EXPORT}"),
    (r"#FORMAT=WebAnno", "WebAnno TSV; export the annotations as CoNLL or BioC"),
    (r"version https://git-lfs", "a Git LFS pointer, not the file; run `git lfs pull`"),
)
_UNKNOWN_XML = (
    r"<(\?xml|!DOCTYPE|(?!(i|b|u|p|h\d|em|strong|su[bp])>)[A-Za-z][\w:.-]*(\s[^<>]*)?>\s*<\w)"
)
_CONTROL = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])  # but for Ctrl-Z and escape
_NOT_TEXT = "is binary, not text; if it is text after all, use --encoding or --from text"


def check_bytes(source: Source) -> None:
    magic = source.magic
    controls = len(magic) - len(magic.translate(None, _CONTROL))
    for pattern, what in _BY_BYTES:
        if re.match(pattern, magic, re.S):
            raise BadRecord(f"is {what}")
    is_stated = source.options.encoding or magic.startswith(BYTE_ORDER_MARKS)
    is_binary = controls > max(2, len(magic) / 50) and (b"\0" in magic or not _is_utf8(magic))
    may_be_utf16 = magic.count(0) > len(magic) / 4
    if is_binary and not (is_stated or may_be_utf16):
        raise BadRecord(_NOT_TEXT)


def _is_utf8(magic: bytes) -> bool:
    return "\ufffd" not in magic.decode(errors="replace")[:-1]


def check_is_text(source: Source) -> None:
    head = source.head
    if "\0" in head and len(re.findall(r"[\x00-\x08\x0e-\x1f]", head)) > max(2, len(head) / 50):
        raise BadRecord(_NOT_TEXT)


def check_text(source: Source) -> None:
    """For a file that no reader has recognised."""
    head = source.head.lstrip()
    for pattern, what in _BY_TEXT:
        if re.match(pattern, head):
            raise BadRecord(f"is {what}")
    if head and source.suffix in _BY_SUFFIX:
        raise BadRecord(f"is {_BY_SUFFIX[source.suffix]}")
    if re.match(_UNKNOWN_XML, head) or (head[:1] == "<" and source.suffix in (".xml", ".nxml")):
        root = root_tag(source)
        found = f"its root is <{root[:40]}>" if root else "it ends before its root"
        raise BadRecord(f"is XML, but not PubMed's, PMC's or BioC ({found}); {_FORCE}")
    if head and source.suffix in (".xml", ".nxml"):
        raise BadRecord(f"is named {source.suffix} but does not begin as XML; {_FORCE}")
