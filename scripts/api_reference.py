#!/usr/bin/env python3
"""Writes docs/api.md from the preprocessed headers. With --check, fails if that file is stale."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INCLUDE = ROOT / "include"
OUTPUT = ROOT / "docs/api.md"

UMBRELLAS = ["kernel_operator.h", "adv_api/matmul/matmul_intf.h", "tikicpulib.h", "tiling/tiling_api.h",
             "c_api/asc_simd.h", "utils/log/asc_cpu_log.h", "acl/acl.h"]  # fmt: skip
# A header belongs to the first section whose pattern matches its path.
SECTIONS = {
    "Host tiling": r"_tiling\.h|^(tiling|kernel_tiling|register|platform|graph)/",
    "High-level API": r"^(adv_api|lib)/",
    "Pointer-level calls": r"^c_api/|intrinsics",
    "Basic API": r"^basic_api/",
    "Parameters that kernels and the host share": r"^ascsim/abi/",
    "Runtime and utilities": r"",
}
# Namespaces of ours whose names users reach through using-directives.
OPEN_NAMESPACES = {"builtins", "helpers"}

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'|\d[\w.\']*|\w+|::|->|[<>=!]=|\S')
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
TYPE_MESSAGE = re.compile(r".*: Atlas A2 does not support this element type; it takes (.*)")


@dataclass
class Declaration:
    name: str
    kind: str  # function, class or other
    header: str
    public: bool
    body: list[str] = field(default_factory=list)  # of a class: the words of its head
    members: list[str] = field(default_factory=list)


def preprocess() -> Iterator[tuple[str, str]]:
    """Each line that comes from one of our headers, with that header."""
    compiler = os.environ.get("CXX") or next(filter(shutil.which, ["clang++-19", "clang++", "c++"]))
    source = "".join(f'#include "{name}"\n' for name in UMBRELLAS)
    command = [compiler, "-std=c++17", "-E", "-dD", "-I.", "-xc++", "-"]
    text = subprocess.run(command, input=source, cwd=INCLUDE, stdout=subprocess.PIPE, text=True, check=True).stdout
    header = ""
    for line in text.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            # A table's rows belong to the header that expands them.
            header = header if marker[1].endswith(".def") else os.path.normpath(marker[1])
        elif header[:1].isalpha():
            yield header, line


def after_group(words: list[str], start: int) -> int:
    """The index after the bracket that closes the one at `start`."""
    depth = 0
    at = start
    while at < len(words):
        if words[start] == "<" and words[at] == "(":
            at = after_group(words, at)
            continue
        depth += (words[at] == words[start]) - (words[at] == CLOSING[words[start]])
        at += 1
        if depth == 0:
            break
    return at


def without_prefixes(head: list[str]) -> list[str]:
    """A declaration without its template parameters and attributes."""
    while head[:2] in (["template", "<"], ["__attribute__", "("], ["[", "["]):
        head = head[after_group(head, 0 if head[0] == "[" else 1) :]
    return head


def named_by(head: list[str]) -> tuple[str, list[str]]:
    """The kind of a declaration, and the names that it introduces."""
    if not head or head[0] in (",", "static_assert", "friend") or head[:2] == ["using", "namespace"]:
        return "other", []
    if head[0] in ("class", "struct", "union", "enum"):
        names = [word for word in head if word not in ("class", "struct", "union", "enum")]
        specialises = names[1:2] in (["<"], ["::"])
        return "other" if head[0] == "enum" else "class", [] if specialises else names[:1]
    if head[0] == "using" and "=" not in head:
        return "other", [word for word, following in zip(head, [*head[1:], ","], strict=True) if following == ","]
    at = 0
    while at < len(head) and head[at] not in ("(", "=", "[", "operator"):
        at = after_group(head, at) if head[at] == "<" else at + 1
    if head[at : at + 1] == ["operator"]:
        return "function", ["".join(head[at : head.index("(", at + 2)])]
    return "function" if head[at : at + 1] == ["("] else "other", [head[at - 1]]


class Parser:
    """Just enough of C++ to list what our own headers declare."""

    def __init__(self, lines: Iterable[tuple[str, str]]) -> None:
        self.words: list[str] = []
        self.headers: list[str] = []
        macros: dict[str, str] = {}
        for header, line in lines:
            if directive := re.match(r"#\s*(\w+)\s*(\w*)", line):
                if directive[1] == "define" and not directive[2].startswith("ASCSIM_"):
                    macros[directive[2]] = header
                continue
            words = TOKEN.findall(line)
            self.words += words
            self.headers += [header] * len(words)
        self.found = [Declaration(name, "other", header, True) for name, header in macros.items()]
        self.scan(0, len(self.words), [])

    def statements(self, at: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Where each declaration starts, where its braces open, and where it ends."""
        start = at
        while at < end:
            word = self.words[at]
            if word == "template" and self.words[at + 1] == "<":
                at = after_group(self.words, at + 1)
            elif word in ("(", "["):
                at = after_group(self.words, at)
            elif word in ("{", ";") or (word == ":" and self.words[at - 1] in ("public", "protected", "private")):
                stop = after_group(self.words, at) if word == "{" else at + 1
                yield start, at, stop
                start = at = stop
            else:
                at += 1

    def members(self, at: int, end: int, public: bool) -> Iterator[str]:
        for start, brace, _ in self.statements(at, end):
            head = without_prefixes(self.words[start:brace])
            if self.words[brace] == ":":
                public = head[-1] == "public"
            elif public and (named := named_by(head))[0] == "function":
                yield from (name for name in named[1] if name[0].isupper())

    def scan(self, at: int, end: int, scope: list[str]) -> None:
        public = "ascsim" not in scope or scope[-1] in OPEN_NAMESPACES
        for start, brace, stop in self.statements(at, end):
            head = without_prefixes(self.words[start:brace])
            if head[:1] == ["namespace"] or head == ["extern", '"C"']:
                self.scan(brace + 1, stop - 1, scope + [word for word in head[1:] if word.isidentifier()])
                continue
            kind, names = named_by(head)
            if kind == "class" and self.words[brace] == ";":
                continue
            for name in filter(lambda name: name[0].isalpha(), names):
                listed = public and "std" not in scope and not name.lower().startswith("ascsim")
                found = Declaration(name, kind, self.headers[start], listed, self.words[brace:stop])
                if kind == "class":
                    found.body = head[2:]
                    found.members = list(self.members(brace + 1, stop - 1, head[0] != "class"))
                self.found.append(found)


def read(name: str) -> str:
    return (INCLUDE / "ascsim/abi" / name).read_text()


def type_names() -> dict[str, str]:
    """From each enumerator of Type to its C++ name."""
    found = re.search(r"enum class Type\b.*?\{(.*?)\}.*?names\[\] = \{(.*?)\}", read("base.h"), re.DOTALL)
    assert found
    return dict(zip(re.findall(r"\w+", found[1]), re.findall(r"\w+", found[2]), strict=True))


class Reference:
    def __init__(self, parser: Parser) -> None:
        self.declarations = parser.found
        self.by_name: dict[str, list[Declaration]] = defaultdict(list)
        for declaration in parser.found:
            self.by_name[declaration.name].append(declaration)
        self.type_names = type_names()
        # Each named set of types, with the words of its definition.
        definitions = " ".join(re.findall(r"constexpr TypeSet (\w+ = [^;]*;)", " ".join(parser.words)))
        self.type_sets = dict(re.findall(r"(\w+) = ([^,;]*)", definitions))

    def expand(self, expression: str) -> set[str]:
        words = set(re.findall(r"\w+", expression))
        nested = (self.expand(self.type_sets[word]) for word in words & self.type_sets.keys())
        return (words & self.type_names.keys()).union(*nested)

    def messages(self, function: Declaration, seen: frozenset[str] = frozenset()) -> set[str]:
        """What its static assertions say of Atlas A2. One that checks no type gets those of the helpers it calls."""
        text = " ".join(function.body).replace('" "', "")
        found = {message for message in re.findall(r'"([^"]*)"', text) if "Atlas A2" in message}
        if not any(map(TYPE_MESSAGE.match, found)):
            for name in set(re.findall(r"(?<!\. )\b(\w+) [(<]", text)) - seen:
                overloads = [other for other in self.by_name.get(name, []) if other.kind == "function"]
                # Which overload of a public name is meant takes a compiler to tell.
                for callee in overloads if len(overloads) == 1 or not any(o.public for o in overloads) else []:
                    found |= self.messages(callee, seen | {name})
        return found

    def limits(self, overloads: list[Declaration]) -> tuple[str, str]:
        messages = sorted(set().union(*(self.messages(overload) for overload in overloads)))
        sets = [self.expand(match[1]) for match in map(TYPE_MESSAGE.match, messages) if match]
        types = {", ".join(name for key, name in self.type_names.items() if key in chosen) for chosen in sets}
        notes = {re.sub(r"^\w+: ", "", message) for message in messages if not TYPE_MESSAGE.match(message)}
        return "<br>".join(sorted(types)), "<br>".join(sorted(notes))

    def methods(self, name: str) -> set[str]:
        classes = [declaration for declaration in self.by_name.get(name, []) if declaration.kind == "class"]
        bases = {word for declaration in classes for word in declaration.body} - {name}
        own = {member for declaration in classes for member in declaration.members}
        return own.union(*map(self.methods, bases)) - {name} - bases

    def family(self, header: str) -> Iterator[str]:
        kinds: dict[str, dict[str, list[Declaration]]] = defaultdict(lambda: defaultdict(list))
        for declaration in self.declarations:
            if declaration.public and declaration.header == header:
                kinds[declaration.kind][declaration.name].append(declaration)
        first_line = (INCLUDE / header).read_text().partition("\n")[0]
        yield f"### {header}\n\n{first_line.removeprefix('// ')}"
        rows: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, overloads in sorted(kinds["function"].items()):
            rows[self.limits(overloads)].append(name)
        if any(types or notes for types, notes in rows):
            yield table(["Calls", "Element types", "Limits"], ([listing(names), *key] for key, names in rows.items()))
        elif rows:
            yield f"Calls: {listing(kinds['function'])}"
        classes = {name: methods for name in sorted(kinds["class"]) if (methods := self.methods(name))}
        if classes:
            yield table(
                ["Class", "Methods"], ([listing([name]), listing(methods)] for name, methods in classes.items())
            )
        if others := (kinds["class"].keys() | kinds["other"].keys()) - classes.keys() - kinds["function"].keys():
            yield f"Types, constants and macros: {listing(others)}"

    def conversions(self) -> str:
        modes = {"none": "NONE", "named": "RINT, FLOOR, CEIL, ROUND, TRUNC", "odd": "ODD"}
        rules = re.findall(r"\{Type::(\w+), Type::(\w+), (roundings::.*?)\}", read("cast.h"))
        rows = (
            [self.type_names[source], self.type_names[target], ", ".join(modes[m] for m in modes if m in allowed)]
            for source, target, allowed in rules
        )
        return table(["From", "To", "`RoundMode::CAST_`..."], rows)

    def paragraphs(self) -> Iterator[str]:
        yield INTRODUCTION
        sections: dict[str, list[str]] = defaultdict(list)
        for header in sorted({declaration.header for declaration in self.declarations if declaration.public}):
            sections[next(title for title, pattern in SECTIONS.items() if re.search(pattern, header))].append(header)
        for title in sorted(sections):
            yield f"## {title}"
            for header in sections[title]:
                yield from self.family(header)
        yield "## Conversions\n\nWhat `Cast` converts. Any other pair or mode is reported when the call runs."
        yield self.conversions()
        yield "## Not supported\n\nThese names do not compile, and `ascsim` adds the reason to the compiler's error."
        for group in (ROOT / "src/driver/missing_names.def").read_text().split("ASCSIM_MISSING")[1:]:
            reason, *names = re.findall(r'"(.*?)"', group)
            yield f"**{reason}:** {listing(''.join(names).split())}"


INTRODUCTION = """# API reference

Every name that ascsim provides for Atlas A2 and A3, by the header under `include/` that declares it. The vendor's
manual gives the parameters. Where element types are listed, any other fails to compile; several lines of types belong
to different overloads or operands. Pointer-level calls take the types of the instruction that they spell.

`scripts/api_reference.py` generates this page from the headers."""


def listing(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`".replace("|", r"\|") for name in sorted(names))


def table(columns: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--check", action="store_true", help="only compare")
    check = arguments.parse_args().check
    text = "\n\n".join(Reference(Parser(preprocess())).paragraphs()) + "\n"
    if not check:
        OUTPUT.parent.mkdir(exist_ok=True)
        OUTPUT.write_text(text)
    elif not OUTPUT.exists() or OUTPUT.read_text() != text:
        print("docs/api.md is stale: run scripts/api_reference.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
