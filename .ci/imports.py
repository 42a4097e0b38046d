#!/usr/bin/env python3
"""Fails if a room of `src` imports one that it should not, or if modules import each other in a circle.

Usage: imports.py [SRC]. A name counts as imported from the file that defines it, through any re-exports.
A module and its own children may use each other, and unit tests may use anything.
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

BASE = {"cpu", "os", "text"}
CORE = BASE | {"rules", "tablebase", "engine"}
MAY_IMPORT = {
    "cpu": set(),
    "os": set(),
    "text": set(),
    "rules": BASE,
    "tablebase": BASE | {"rules"},
    "engine": CORE,
    "protocol": CORE,
    "study": CORE,
    "train": CORE,
    "arena": CORE | {"protocol", "study"},
    "web": CORE | {"study"},
    "cli": CORE | {"protocol", "study", "train", "arena", "web"},
    "bindings": CORE | {"protocol", "study", "train", "arena", "web", "cli"},
}

COMMENT_OR_LITERAL = re.compile(r'//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"' + r"|'(?:\\.|[^'\\])'", re.DOTALL)
TESTS = re.compile(r"^#\[cfg\((?:all\()?test\b.*\n(?:pub\S* )?mod \w+ \{$(?s:.*?)^\}", re.MULTILINE)
USE = re.compile(r"\buse\s+([\w\s:{},*]+);")
DEFINITION = re.compile(r"^(?:pub\S* )?(?:const )?(?:fn|struct|enum|trait|type|const|static) (\w+)", re.MULTILINE)
PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")

Name = tuple[str, ...]


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that the tree of a `use` declaration binds, with its path."""
    prefixes: list[Name] = [()]
    for item, alias, end in re.findall(r"([\w:*]*)(?:\s+as\s+(\w+))?\s*([{},]|$)", tree):
        path = prefixes[-1] + tuple(part for part in item.split("::") if part not in ("", "self"))
        if end == "{":
            prefixes.append(path)
        elif item:
            yield alias or path[-1], path
        if end == "}":
            prefixes.pop()


class Crate:
    def __init__(self, source: Path) -> None:
        self.code: dict[Name, str] = {}
        for file in sorted(source.rglob("*.rs")):
            module = file.relative_to(source).with_suffix("").parts
            if module[-1] not in ("main", "tests"):
                code = TESTS.sub("", COMMENT_OR_LITERAL.sub("", file.read_text(encoding="utf-8")))
                self.code[module[:-1] if module[-1] in ("mod", "lib") else module] = code
        self.definitions = {module: set(DEFINITION.findall(code)) for module, code in self.code.items()}
        self.uses = {
            module: [leaf for tree in USE.findall(code) for leaf in leaves(tree)] for module, code in self.code.items()
        }

    def home(self, module: Name, path: Name) -> Name:
        """The module that defines what `path` names inside `module`. For other crates' names, that is `module`."""
        for index, part in enumerate(path):
            if part == "crate":
                module = ()
            elif part == "super":
                module = module[:-1]
            elif (*module, part) in self.code:
                module = (*module, part)
            elif part not in self.definitions[module] and (reexport := self.reexport(module, part)):
                return self.home(module, reexport + path[index + 1 :])
            else:
                break
        return module

    def reexport(self, module: Name, name: str) -> Name | None:
        """The path by which `module` has `name` from another of the crate's modules."""
        for bound, path in self.uses[module]:
            if path[0] not in ("crate", "super") and (*module, path[0]) not in self.code:
                continue
            if bound == name != "*":
                return path
            if bound == "*" and name in self.definitions[self.home(module, path[:-1])]:
                return (*path[:-1], name)
        return None

    def imports(self) -> Iterator[tuple[Name, Name, str]]:
        """Each importing module, the module that it imports from, and the name."""
        for module, code in self.code.items():
            inline = [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
            for path in [path for _, path in self.uses[module]] + inline:
                yield module, self.home(module, path), path[-1]


def faults(crate: Crate) -> Iterator[str]:
    # For each module, which of its children import which, and an example.
    graphs: dict[Name, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for user, home, name in crate.imports():
        depth = next((depth for depth, (a, b) in enumerate(zip(user, home, strict=False)) if a != b), None)
        if depth is None:
            continue
        example = f"{'/'.join(user)} uses {name} of {'/'.join(home)}"
        graphs[user[:depth]][user[depth]].setdefault(home[depth], example)
        if depth == 0 and home[0] not in MAY_IMPORT.get(user[0], set()):
            yield f"{user[0]} must not import {home[0]}: {example}"
    for graph in graphs.values():
        while circle := find_circle(graph):
            yield "a circle: " + "; ".join(graph[user][home] for user, home in pairwise(circle))
            del graph[circle[0]][circle[1]]


def find_circle(graph: dict[str, dict[str, str]]) -> list[str]:
    """Names of which each imports the next, ending where they start. Empty if there is no circle."""
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []


def main() -> None:
    crate = Crate(Path(sys.argv[1] if len(sys.argv) > 1 else "src"))
    found = list(faults(crate))
    print(*found, f"{len(crate.code)} modules, {len(found)} faults in their imports", sep="\n")
    sys.exit(bool(found) or not crate.code)


if __name__ == "__main__":
    main()
