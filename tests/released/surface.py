"""The public surface as plain data: names, signatures, commands and options.

`python -m tests.released.surface` prints the part of it that the user docs show. A release stores
that in `surface.json`, less any name that only happens to match a word in an example.
"""

import dataclasses
import inspect
import json
import re
from pathlib import Path

import click

import rnnner
from rnnner import nn
from rnnner.cli import main

CELL = "GATES", "STATES", "forward", "backward"  # what is public of a cell's module
NOT_FOR_USERS = "architecture.md", "changelog.md", "speed.md"


def parameters(function):
    """Each parameter's name, kind and default."""
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def python_names():
    """The parameters of each public function, class and method; None for any other name."""
    found = {}

    def add(name, value):
        found[name] = parameters(value) if has_signature(value) else None
        if inspect.ismodule(value):
            for member in getattr(value, "__all__", CELL):
                add(f"{name}.{member}", getattr(value, member))
        elif inspect.isclass(value):
            for member in vars(value):
                if member[0] != "_":
                    add(f"{name}.{member}", getattr(value, member))

    add("rnnner", rnnner)
    add("rnnner.nn", nn)
    return found


def has_signature(value):
    if inspect.isclass(value):
        return dataclasses.is_dataclass(value) or "__init__" in vars(value)
    return inspect.isfunction(value) or inspect.ismethod(value)


def commands(command=main, name="rnnner"):
    """For each command, its arguments and every spelling of its options."""
    found = {name: {"arguments": [], "options": {}}}
    for p in command.params:
        facts = {"many": p.multiple or p.nargs == -1, "required": p.required}
        facts["choices"] = list(getattr(p.type, "choices", ()))
        if isinstance(p, click.Argument):
            found[name]["arguments"].append(facts)
        else:
            found[name]["options"] |= dict.fromkeys(p.opts, facts | {"flag": p.is_flag})
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            found |= commands(command.get_command(context, child), f"{name} {child}")
    return found


def documented(names, root):
    """The names that the user docs show as code, each with its parameters up to the last shown."""
    pages = [root / "README.md", *(root / "docs").rglob("*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages if page.name not in NOT_FOR_USERS)
    code = "\n".join(re.findall(r"```.*?```|`[^`\n]+`", text, re.DOTALL))
    words, found = set(re.findall(r"\w+", code)), {}
    for name, own in names.items():
        owner, _, last = name.rpartition(".")
        if (not owner or owner in found) and re.search(rf"(?:[`.]|, |import ){last}\b", code):
            shown = [k for k, p in enumerate(own or []) if p[0] in words]
            is_called = f"{last}(" in code and shown
            kept = (
                [p for p in own[: shown[-1] + 1] if "POS" in p[1] or p[0] in words]
                if is_called
                else None
            )
            found[name] = kept
    return found


if __name__ == "__main__":
    root = Path(rnnner.__file__).parents[1]
    parts = {"python": documented(python_names(), root), "commands": commands()}
    lines = {
        part: ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        for part, entries in parts.items()
    }
    print("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "}")
