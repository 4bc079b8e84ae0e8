"""The public surface as plain data: names, signatures, commands and options.

`python -m tests.released.surface` prints it. A release stores that in `surface.json`.
"""

import dataclasses
import inspect
import json

import click

import rnnner
from rnnner import nn
from rnnner.cli import main

CELL = "GATES", "STATES", "forward", "backward"  # what is public of a cell's module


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


if __name__ == "__main__":
    parts = {"python": python_names(), "commands": commands()}
    lines = {
        part: ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        for part, entries in parts.items()
    }
    print("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "}")
