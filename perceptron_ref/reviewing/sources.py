"""From a Python file or a notebook to its statements, also if it was written for Python 2."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce
from importlib.util import decode_source
from itertools import starmap
from pathlib import Path
from textwrap import dedent, indent
from types import FunctionType
from typing import Any

LINE_END = r"\r\n?|\n"


def source_of(path: str) -> str:
    """A notebook's source is its code cells, one after another."""
    content = Path(path).read_bytes()
    if not path.lower().endswith(".ipynb"):
        return (
            decode_source(content)
            if re.search(rb"coding[:=]", content[:200])
            else content.decode("utf-8-sig", "replace")
        )
    cells = ("".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code")
    return "\n".join(map(readable_cell, cells))


def readable_cell(cell: str) -> str:
    """A cell that is not Python becomes a comment."""
    with suppress(SyntaxError):
        parse(dedent(cell))
        return dedent(cell)
    return indent(cell, "#")


def parse(source: str) -> ast.Module:
    """A notebook's magics and Python 2's print statements are passed over. The lines keep their numbers."""
    lines = re.split(LINE_END, source)
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            number = min(error.lineno or 1, len(lines)) - 1
            passed = re.sub(r"^(\s*)(?:[%!?]|pip ).*|^(\s*|.*:\s*)print\b(?!\s*\().*", r"\1\2pass", lines[number])
            passed = re.sub(r"lambda *\(([\w, ]+)\) *:", r"lambda \1:", passed.replace("<>", "!="))  # also Python 2
            if isinstance(error, TabError) and any("\t" in line for line in lines):
                lines = [line.expandtabs() for line in lines]
            elif passed == lines[number]:
                raise
            else:
                lines[number] = passed


def top_level(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        guards_imports = isinstance(node, ast.Try) and isinstance(node.body[0], (ast.Import, ast.ImportFrom))
        if isinstance(node, (ast.If, ast.Try)) and (
            guards_imports or "__main__" in ast.dump(getattr(node, "test", node))
        ):
            yield from top_level(node.body)
        else:
            yield node


def old_builtins(source: str) -> dict[str, Any]:
    """Python 2's. Those that mean something else today are given only to code that is plainly that old."""
    is_old = re.search(r"""(?m)^\s*print +['"\w]|lambda *\(""", source)
    lists = {"map": old_map, "zip": lambda *parts: list(zip(*parts)), "range": lambda *ends: list(range(*ends))}
    return {"xrange": range, **({**lists, "reduce": reduce, "file": open} if is_old else {})}


def old_map(function: Any, *parts: Iterable[Any]) -> list[Any]:
    """In Python 2 it gave a list, and a lambda could take a pair apart."""
    takes_apart = isinstance(function, FunctionType) and function.__code__.co_argcount > len(parts) == 1
    return list(starmap(function, *parts) if takes_apart else map(function, *parts))
