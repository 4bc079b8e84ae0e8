"""Give each input file an output file of its own."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from rnnner import formats
from rnnner.errors import RnnnerError
from rnnner.files import refuse_overwrite
from rnnner.jobs.file_job import RECEIPTS


def name_outputs(
    sources: Sequence[str], folder: str, suffix: str, options: formats.ReadOptions
) -> dict[Path, Path]:
    """The output of each input file, both as absolute paths.

    `a.xml.gz` becomes `a` and the suffix, and the subfolders of an input folder are kept. Inputs
    that would share a name keep their whole paths, from the folder where those part.
    """
    root = Path(os.path.abspath(folder))
    if root.exists() and not root.is_dir():
        raise RnnnerError(f"{folder}: is a file, but this output is a folder")
    names = _short_names(sources, root, options)
    for rivals in _rivals(names):
        common = os.path.commonpath([file.parent for file in rivals])
        names |= {file: file.relative_to(common) for file in rivals}
    for rivals in _rivals(names):
        raise RnnnerError(f"{rivals[0]} and {rivals[1]} would have one output; rename one")
    outputs = {file: root / f"{name}{suffix}" for file, name in names.items()}

    inputs = {_identity(file): file for file in outputs}
    for output in outputs.values():
        if output.exists() and _identity(output) in inputs:
            refuse_overwrite(output, [inputs[_identity(output)]])
    return outputs


def _short_names(
    sources: Sequence[str], root: Path, options: formats.ReadOptions
) -> dict[Path, Path]:
    listed = set(formats.input_files(sources, options))  # a brat pair is one input
    names: dict[Path, Path] = {}
    for source in sources:
        is_folder = os.path.isdir(source)
        if is_folder:
            refuse_overwrite(root, [source])  # a rerun would read the outputs
        base = Path(os.path.abspath(source if is_folder else os.path.dirname(source)))
        nested = is_folder and root.resolve().is_relative_to(base.resolve())
        for found in filter(listed.__contains__, formats.input_files([source], options)):
            file = Path(os.path.abspath(found))
            if found == "-" or not file.is_file():
                raise RnnnerError(
                    f"{found}: only files can be tagged into a folder; name a file with -o"
                )
            # Earlier outputs that lie within an input folder are no inputs.
            is_inside = nested and file.resolve().is_relative_to(root.resolve())
            if not (is_inside and (file.parent / RECEIPTS).is_dir()):
                stem = Path(file.name.removesuffix(".gz")).stem
                names.setdefault(file, file.parent.relative_to(base) / stem)
    return names


def _rivals(names: dict[Path, Path]) -> list[list[Path]]:
    """Groups of files with one name, on a file system that ignores case."""
    groups = defaultdict(list)
    for file, name in names.items():
        groups[str(name).casefold()].append(file)
    return [group for group in groups.values() if len(group) > 1]


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
