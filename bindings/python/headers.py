"""Reads libhexa's public headers. Anything in them that it does not understand is an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Variable:
    """A field, a parameter or a result. A function, or a pointer to one, has `parameters`."""

    name: str
    base: str
    pointers: int = 0
    lengths: list[str] = field(default_factory=list)
    parameters: list["Variable"] | None = None
    text: str = ""


@dataclass
class Declaration:
    """One thing that a header declares."""

    kind: str  # macro, enum, opaque, struct, typedef, constant, function or inline
    name: str
    doc: str = ""
    value: str = ""
    members: list[Variable] = field(default_factory=list)
    signature: Variable | None = None


COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.S)
STATEMENT = re.compile(
    r"\s*(?:/\*\*(?P<doc>(?:(?!\*/).)*)\*/\s*)?(?P<text>"
    r"#[^\n]*"
    r"|static inline[^{]*\{.*?\n\}"
    r"|typedef (?:struct|enum) \w+ \{.*?\n\} \w+;"
    r"|[^/#;][^;]*;)",
    re.S,
)
PLAIN = re.compile(r"(\w+(?: int| long)?)\b\s*(\**)\s*(\w*)((?:\[[^\]]*\])*)")
CALLABLE = re.compile(r"(\w+)\b\s*(\**)\s*(?:\(\*(\w+)\)|(\w+))\s*\((.*)\)")


def parse_variable(text: str) -> Variable:
    """Reads a declarator, such as `const double *angles` or `bool (*write)(void *context)`."""
    text = " ".join(text.split())
    bare = re.sub(r"\bconst\b ?", "", text).strip()
    if match := CALLABLE.fullmatch(bare):
        listed = text[text.rindex("(") + 1 : -1]
        parts = [] if listed == "void" else listed.split(",")
        parameters = [parse_variable(part) for part in parts]
        return Variable(match[3] or match[4], match[1], len(match[2]), [], parameters, text)
    if match := PLAIN.fullmatch(bare):
        lengths = re.findall(r"\[([^\]]*)\]", match[4])
        return Variable(match[3], match[1], len(match[2]), lengths, None, text)
    raise ValueError(f"cannot read the declaration '{text}'")


def parse_enum(body: str) -> list[Variable]:
    """Each member's `base` is its value, as an expression."""
    members: list[Variable] = []
    for item in filter(str.strip, body.split(",")):
        name, _, value = (part.strip() for part in item.partition("="))
        members.append(Variable(name, value or (f"{members[-1].name} + 1" if members else "0")))
    return members


def parse_statement(text: str, doc: str) -> Declaration | None:
    """Returns None for what means nothing outside C."""
    text = COMMENT.sub("", text).strip()
    if match := re.fullmatch(r"#define (HEXA_\w+(?:\([^)]*\))?) +(.+)", text):
        return Declaration("macro", match[1], doc, match[2])
    if text.startswith("#"):
        return None
    if match := re.fullmatch(r"typedef enum (\w+) \{(.*)\} \1;", text, re.S):
        return Declaration("enum", match[1], doc, members=parse_enum(match[2]))
    if match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1;", text, re.S):
        fields = [parse_variable(part) for part in match[2].split(";") if part.strip()]
        return Declaration("struct", match[1], doc, members=fields)
    if match := re.fullmatch(r"typedef struct (\w+) \1;", text):
        return Declaration("opaque", match[1], doc)
    if match := re.fullmatch(r"static const (\w+ \w+) = (.*);", text):
        variable = parse_variable(match[1])
        return Declaration("constant", variable.name, doc, match[2], signature=variable)
    kinds = {"typedef": "typedef", "HEXA_API": "function", "static inline": "inline"}
    if match := re.match(rf"({'|'.join(kinds)})\s([^;{{]*)", text):
        signature = parse_variable(match[2])
        return Declaration(kinds[match[1]], signature.name, doc, signature=signature)
    raise ValueError(f"cannot read the statement '{text}'")


def read_header(path: Path, seen: list[Path]) -> Iterator[Declaration]:
    """The declarations of a header, after those of the ones that it includes."""
    if path in seen:
        return
    seen.append(path)
    text = re.sub(r"/\*\* @cond.*?@endcond \*/|/\*\* @file.*?\*/", "", path.read_text(), flags=re.S)
    text = text.replace("\\\n", " ")
    at = 0
    while text[at:].strip():
        match = STATEMENT.match(text, at)
        if not match:
            raise ValueError(f"{path}: cannot read '{text[at:].strip()[:60]}'")
        at = match.end()
        doc = " ".join(re.sub(r"^ *\*", "", match["doc"] or "", flags=re.M).split())
        if included := re.match(r"#include <hexa/(\w+\.h)>", match["text"]):
            yield from read_header(path.with_name(included[1]), seen)
        elif declaration := parse_statement(match["text"], doc):
            yield declaration
