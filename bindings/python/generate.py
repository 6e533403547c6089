"""Writes the raw binding, hexa.c, from the headers.

Usage: generate.py HEXA_H MODULE GLUE DEPFILE

The glue is C. It exports the headers' inline functions, and has the compiler confirm each size,
offset and constant that the module holds.
"""

import ctypes
import re
import sys
from pathlib import Path
from typing import Any

from headers import Declaration, Variable, read_header

SCALARS = {
    "void": "None",
    "bool": "ctypes.c_bool",
    "char": "ctypes.c_char",
    "int": "ctypes.c_int",
    "unsigned": "ctypes.c_uint",
    "long": "ctypes.c_long",
    "float": "ctypes.c_float",
    "double": "ctypes.c_double",
    "size_t": "ctypes.c_size_t",
    **{f"{u}int{n}_t": f"ctypes.c_{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)},
}

PRELUDE = '''"""The whole C API, by its own names, through ctypes. The build writes this.

It is as unsafe as C is. The classes of the `hexa` package are built on it.
"""

import ctypes
import enum
from typing import Any

'''


def python_value(text: str) -> str:
    """A constant expression of C, in Python."""
    text = re.sub(r"\((size_t|uint32_t|double|int)\)", "", text)
    text = re.sub(r"\b(0x[0-9A-Fa-f]+|\d+)U\b", r"\1", text)
    text = text.replace("HUGE_VAL", "float('inf')").replace("UINT32_MAX", "0xFFFFFFFF")
    return text.replace("sizeof", "ctypes.sizeof").replace("{", "(").replace("}", ",)")


class Binding:
    """The text of the module, in two parts: its types, which need no library, and its functions."""

    def __init__(self) -> None:
        self.enums: set[str] = set()
        self.callbacks: set[str] = set()
        self.types: list[str] = []
        self.functions: list[str] = []
        self.glue: list[str] = []

    def plain_type(self, base: str, pointers: int) -> str:
        name = "ctypes.c_int" if base in self.enums else SCALARS.get(base, base)
        if pointers and (base in ("void", "char") or base in self.callbacks):
            name = {"void": "ctypes.c_void_p", "char": "ctypes.c_char_p"}.get(base, base)
            pointers -= 1
        return "ctypes.POINTER(" * pointers + name + ")" * pointers

    def call_types(self, function: Variable) -> str:
        """Its result and then its parameters, among which an array is a pointer."""
        types = [self.plain_type(function.base, function.pointers)]
        for own in function.parameters or []:
            types.append(self.plain_type(own.base, own.pointers + len(own.lengths)))
        return ", ".join(types)

    def field_type(self, field: Variable) -> str:
        if field.parameters is not None:
            return f"ctypes.CFUNCTYPE({self.call_types(field)})"
        lengths = "".join(f" * ({python_value(length)})" for length in reversed(field.lengths))
        return self.plain_type(field.base, field.pointers) + lengths

    def add_macro(self, macro: Declaration) -> None:
        name, _, parameters = macro.name.rstrip(")").partition("(")
        value = python_value(macro.value)
        if parameters:
            listed = ", ".join(f"{part.strip()}: Any" for part in parameters.split(","))
            self.types.append(f"def {name}({listed}) -> int:\n    return int({value})\n")
        else:
            self.types.append(f"{name} = {value}")

    def add_enum(self, own: Declaration) -> None:
        self.enums.add(own.name)
        self.types += [f"{member.name} = {python_value(member.base)}" for member in own.members]
        self.types.append(f"class {own.name}(enum.IntEnum):\n    {own.doc!r}")
        self.types += [f"    {member.name} = {member.name}" for member in own.members]

    def add_struct(self, own: Declaration) -> None:
        fields = "".join(f"\n        ({f.name!r}, {self.field_type(f)})," for f in own.members)
        enums = ", ".join(f"{f.name!r}: {f.base}" for f in own.members if f.base in self.enums)
        self.types.append(f"class {own.name}(ctypes.Structure):\n    {own.doc!r}")
        if own.members:
            self.types.append(f"    _enums_: dict[str, Any] = {{{enums}}}")
            self.types.append(f"    _fields_ = [{fields}\n    ]")

    def add_function(self, own: Declaration, function: Variable) -> None:
        symbol = own.name
        if own.kind == "inline":
            symbol = "inline_" + own.name
            head = function.text.replace(own.name, symbol)
            call = f"{own.name}({', '.join(p.name for p in function.parameters or [])})"
            returns = "" if (function.base, function.pointers) == ("void", 0) else "return "
            self.glue.append(f"{head};\n{head} {{ {returns}{call}; }}")
        doc = f"{function.text}\n\n{own.doc}"
        self.functions.append(
            f"{own.name} = bind({symbol!r}, {doc!r}, {self.call_types(function)})"
        )

    def add(self, own: Declaration) -> None:
        if own.signature is None:
            {"macro": self.add_macro, "enum": self.add_enum}.get(own.kind, self.add_struct)(own)
        elif own.kind == "typedef":
            if own.signature.parameters is not None:
                self.callbacks.add(own.name)
            self.types.append(f"{own.name} = {self.field_type(own.signature)}")
        elif own.kind == "constant":
            self.types.append(f"{own.name} = {own.signature.base}{python_value(own.value)}")
        else:
            self.add_function(own, own.signature)


def layout_checks(declarations: list[Declaration], names: dict[str, Any]) -> list[str]:
    """Assertions that C agrees with ctypes."""
    facts: list[tuple[str, int]] = []
    for own in declarations:
        value: Any = names.get(own.name)
        if own.kind == "struct":
            facts.append((f"sizeof({own.name})", ctypes.sizeof(value)))
            for member in own.members:
                place = getattr(value, member.name)
                facts.append((f"offsetof({own.name}, {member.name})", place.offset))
                facts.append((f"sizeof((({own.name} *)0)->{member.name})", place.size))
        elif own.kind == "enum":
            facts += [(member.name, names[member.name]) for member in own.members]
        elif isinstance(value, int):
            facts.append((own.name, value))
    return [f'_Static_assert({c} == {value}, "the binding differs");' for c, value in facts]


def main(header: str, module: str, glue: str, depfile: str) -> None:
    seen: list[Path] = []
    declarations = list(read_header(Path(header), seen))
    binding = Binding()
    for declaration in declarations:
        binding.add(declaration)
    names: dict[str, Any] = {}
    types = "\n".join(binding.types)
    exec(PRELUDE + types, names)
    functions = "\n".join(binding.functions)
    Path(module).write_text(f"{PRELUDE}from ._library import bind\n\n{types}\n{functions}\n")
    lines = ["#include <hexa/hexa.h>", *binding.glue, *layout_checks(declarations, names)]
    Path(glue).write_text("\n".join(lines) + "\n")
    sources = " ".join(str(path).replace(" ", "\\ ") for path in seen)
    Path(depfile).write_text(f"{module}: {sources}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
