"""The raw binding, and the package as a whole."""

import ctypes
import inspect
import re

import pytest

import hexa
from hexa import c


def is_pointer(kind):
    plain = (ctypes.c_void_p, ctypes.c_char_p)
    return kind is not None and issubclass(kind, (ctypes._Pointer, ctypes._CFuncPtr, *plain))


def test_all_that_the_compiler_finds_in_the_headers_is_bound(root):
    lines = (root / "tests/consumer/declarations.txt").read_text().splitlines()
    functions = 0
    for line in set(lines) - {"HEXA_API", "HEXA_VISIBLE"}:
        name, *member = line.split(":")[0].split()
        bound = getattr(c, name)
        if member:
            assert hasattr(bound, member[1]), line
        elif "(" in line and not inspect.isclass(bound):
            parts = re.split("[(,]", line.removesuffix("(void)"))
            kinds = [bound.restype, *bound.argtypes]
            assert ["*" in part for part in parts] == list(map(is_pointer, kinds)), line
            functions += 1
    assert functions >= len((root / "tests/consumer/symbols.txt").read_text().split())


def test_raw_calls_take_and_give_structs():
    turn = c.hexa_quat_from_rpy(0, 0, c.HEXA_PI / 2)
    turned = c.hexa_quat_rotate(turn, c.hexa_vec3(1, 0, 0))
    assert (turned.x, turned.y) == pytest.approx((0, 1))
    made = ctypes.POINTER(c.hexa_world)()
    with pytest.raises(hexa.ArgumentError, match="default function"):
        hexa.check(c.hexa_world_create(c.hexa_world_def(), ctypes.byref(made)))


def test_all_that_is_public_has_a_docstring():
    for name in hexa.__all__:
        own = getattr(hexa, name)
        members = vars(own).items() if inspect.isclass(own) else ()
        for label, member in [(name, own), *members]:
            if not label.startswith("_") and (
                inspect.isroutine(member) or isinstance(member, property)
            ):
                assert member.__doc__, f"{name}.{label}"


def test_the_readme_walks(root, capsys, monkeypatch):
    monkeypatch.chdir(root)
    exec(re.search(r"```python\n(.*?)```", (root / "README.md").read_text(), re.S)[1], {})
    assert float(re.search(r"Walked (\S+)", capsys.readouterr().out)[1]) == pytest.approx(
        0.5, abs=0.03
    )
