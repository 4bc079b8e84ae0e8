"""From the paths that a user names to the files that are read."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rnnner.errors import RnnnerError
from rnnner.files import refuse_overwrite
from rnnner.formats.reading.options import ReadOptions

# These lie beside PubMed's, brat's and BioC's files.
_NOT_DOCUMENTS = (".md5", "_stats.html", ".conf", ".dtd", ".key")
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")  # of macOS and Windows
_BESIDE_PARQUET = ("_SUCCESS", "_metadata", "_common_metadata")  # of Spark and Dask

log = logging.getLogger("rnnner")


def plain_suffix(path: str | Path) -> str:
    """The suffix in lower case, looking past `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def input_files(sources: Iterable[str | Path], options: ReadOptions) -> list[str]:
    """The files that `sources` stand for, a folder's in order of name; "-" stays "-".

    The two files of a brat document are listed once, as the `.ann`.
    """
    files = []
    for source in sources:
        if source != "-" and os.path.isdir(source):
            found = list(_files_under(os.fspath(source)))
            if options.format not in (None, "brat"):
                found = [file for file in found if plain_suffix(file) != ".ann"]
            if not found:
                raise RnnnerError(f"{source}: the folder has no files to read")
            files += found
        elif source == "-" or os.path.exists(source):
            files.append(os.fspath(source))
        else:
            raise RnnnerError(f"{source}: no such file or folder")
    texts = {partner(file, ".txt") for file in files if plain_suffix(file) == ".ann"}
    return [file for file in files if file not in texts]


def partner(file: str | Path, suffix: str) -> str:
    """The other file of a brat pair, gzipped or not, whether or not it exists."""
    plain = os.path.splitext(os.fspath(file).removesuffix(".gz"))[0] + suffix
    return plain + ".gz" if not os.path.exists(plain) and os.path.exists(plain + ".gz") else plain


def protect_inputs(output: str | Path, files: Iterable[str | Path]) -> None:
    """Raise if writing the file or folder `output` could replace one of `files`."""
    inputs: list[str | Path] = []
    into_folder = os.path.isdir(output)
    for file in files:
        inputs.append(file)
        if plain_suffix(file) in (".ann", ".txt"):
            inputs += [partner(file, ".txt"), partner(file, ".ann")]
            if into_folder:  # brat's output has these suffixes too
                inputs += [Path(file).parent, Path(os.path.realpath(file)).parent]
    refuse_overwrite(output, inputs)


def _files_under(folder: str, above: tuple[str, ...] = ()) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in above:  # a link back up
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise RnnnerError(f"{folder}: {error.strerror}") from None
    for name in names:
        path = os.path.join(folder, name)
        is_litter = name.startswith((".", "~$")) or name in _LITTER + _BESIDE_PARQUET
        if is_litter or name.endswith(_NOT_DOCUMENTS):
            continue
        if os.path.isdir(path):
            yield from _files_under(path, (*above, real))
        elif Path(name).stem in ("README", "LICENSE") and not os.path.exists(partner(path, ".ann")):
            log.info("%s: passed over; name it as an input to read it", path)
        else:
            yield path
