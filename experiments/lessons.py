"""`make lessons`: each page of the course as a script and as a notebook, in build/lessons."""

import json
import re
from pathlib import Path
from typing import Any

from experiments.fingerprint import ROOT

COURSE = ROOT / "docs" / "course"
_PYTHON = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def script(page: Path) -> str:
    return "\n".join(_PYTHON.findall(page.read_text("utf-8")))


def notebook(page: Path) -> dict[str, Any]:
    """Its links lead back to the docs, and its answers are in plain view."""
    cells: list[dict[str, Any]] = []
    for n, part in enumerate(_PYTHON.split(page.read_text("utf-8"))):
        if n % 2:
            code = {"cell_type": "code", "execution_count": None, "outputs": ()}
            cells.append({**code, "metadata": {}, "source": part.strip()})
        elif prose := re.sub(r"</?details>|</?summary>|<!--.*?-->", "", part).strip():
            prose = re.sub(r"\]\((?!https?:|#)", "](../../docs/course/", prose)
            cells.append({"cell_type": "markdown", "metadata": {}, "source": prose})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}


def main() -> None:
    folder = ROOT / "build" / "lessons"
    folder.mkdir(parents=True, exist_ok=True)
    for page in filter(script, sorted(COURSE.glob("*.md"))):
        forms = {"py": script(page), "ipynb": json.dumps(notebook(page), indent=1)}
        for suffix, text in forms.items():
            path = folder / f"{page.stem}.{suffix}"
            if path.exists() and path.read_text("utf-8") != text:
                print(f"{path.relative_to(ROOT)} differs from its page, and is kept")
            else:
                path.write_text(text, "utf-8")
    print(f"The lessons are in {folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
