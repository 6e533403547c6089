"""Usage: samples.py BUILD PAGE... Compiles and runs the samples in pages of the manual.

docs/contributing.md says how a page marks its samples.
"""

import importlib.util
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WARNINGS = "-Wall -Wextra -Wpedantic -Werror"
HEADERS = ("hexa/hexa.h", "stdio.h", "stdlib.h", "string.h")
TOLERANCE = 0.1  # of a number that a page quotes as output

BLOCK = re.compile(
    r"^(?: *<!-- (?P<mark>\w+):? *(?P<argument>(?:(?!-->).)*?) *-->\n)?"
    r"(?P<indent> *)```(?P<language>\w*)\n(?P<code>.*?)^(?P=indent)```$",
    re.M | re.S,
)
FUNCTION = re.compile(r"^(?!(?:if|for|while|switch)\b)\w[^;{}=]*\) \{\n.*?^\}\n", re.M | re.S)
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


@dataclass
class Sample:
    page: Path
    line: int  # of the code's first line
    language: str
    code: str
    mark: str
    argument: str


class Failure(Exception):
    pass


def read_samples(page: Path) -> Iterator[Sample]:
    text = page.read_text()
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start("code")) + 1
        code = re.sub(f"^{block['indent']}", "", block["code"], flags=re.M)
        mark, argument = block["mark"] or "", block["argument"] or ""
        yield Sample(page, line, block["language"], code, mark, argument)


def as_unit(fragment: Sample) -> str:
    """Functions that a fragment starts with stay at file scope. The rest is a function's body."""
    split = max((function.end() for function in FUNCTION.finditer(fragment.code)), default=0)
    functions, statements = fragment.code[:split], fragment.code[split:]
    statements_line = fragment.line + functions.count("\n")
    return (
        "".join(f"#include <{header}>\n" for header in HEADERS)
        + f"hexa_world *world;\n{fragment.argument}\n"
        + f'#line {fragment.line} "{fragment.page}"\n{functions}int sample(void) {{\n'
        + f'#line {statements_line} "{fragment.page}"\n{statements}return 0;\n}}\n'
    )


def is_close(quoted: str, printed: str) -> bool:
    """Whether two lines have the same words, and nearly the same numbers."""
    ours, theirs = (NUMBER.split(" ".join(line.split())) for line in (quoted, printed))
    return ours[::2] == theirs[::2] and all(
        math.isclose(float(a), float(b), rel_tol=TOLERANCE)
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


class Reader:
    """Follows one page from top to bottom, in a folder that stands for the top of a checkout."""

    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder
        self.printed = ""
        (folder / "examples").symlink_to(ROOT / "examples")
        (folder / "hexa.pc").write_text(
            f"Name: hexa\nDescription: As built\nVersion: 0\nCflags: -I{ROOT}/include {WARNINGS}\n"
            f"Libs: -L{build}/lib -Wl,-rpath,{build}/lib -lhexa -lm\n"
        )
        self.environment = {
            **{name: value for name, value in os.environ.items() if "DISPLAY" not in name},
            "SHELLOPTS": "physical",  # so that examples/run finds the real checkout
            "PYTHONPATH": str(build / "bindings/python"),
        }

    def run(self, *command: str, source: str = "") -> None:
        done = subprocess.run(
            command,
            input=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.folder,
            env=self.environment,
            timeout=300,
        )
        self.printed = done.stdout
        if done.returncode != 0:
            raise Failure(f"exit status {done.returncode}\n{done.stdout}")

    def shell(self, script: str, source: str = "") -> None:
        # Only the page's own commands see hexa.pc: a new package would reconfigure the build.
        finder = f'pkg-config() {{ PKG_CONFIG_PATH="{self.folder}" command pkg-config "$@"; }}\n'
        self.run("bash", "-euo", "pipefail", "-c", finder + script, source=source)

    def check_c(self, sample: Sample) -> None:
        if re.search(r"^int main\(", sample.code, re.M):
            self.shell(
                "cc -std=c11 -x c - $(pkg-config --cflags --libs hexa) -o sample && ./sample",
                f'#line {sample.line} "{sample.page}"\n{sample.code}',
            )
        else:
            flags = f"-std=c11 -fsyntax-only {WARNINGS} -Wno-unused -Wno-uninitialized".split()
            self.run("cc", *flags, f"-I{ROOT}/include", "-x", "c", "-", source=as_unit(sample))

    def check_python(self, sample: Sample) -> None:
        if sample.mark == "needs" and not importlib.util.find_spec(sample.argument):
            compile(sample.code, sample.page, "exec")
            print(f"{sample.page}:{sample.line}: compiled, but not run without {sample.argument}")
        else:
            self.run(sys.executable, "-B", "-", source=sample.code)

    def check_output(self, sample: Sample) -> None:
        for quoted in sample.code.splitlines():
            if not any(is_close(quoted, line) for line in self.printed.splitlines()):
                raise Failure(f"'{quoted}' was not printed, but:\n{self.printed}")

    def follow(self, sample: Sample) -> bool:
        """Returns whether there was anything to check."""
        if sample.mark == "file":
            with (self.folder / sample.argument).open("a") as file:
                file.write(sample.code + "\n")
        elif sample.mark == "run":
            self.shell(sample.code)
        elif sample.mark == "output":
            self.check_output(sample)
        elif sample.mark not in ("", "given", "needs"):
            raise Failure(f"unknown mark '{sample.mark}'")
        elif sample.language == "c":
            self.check_c(sample)
        elif sample.language == "python":
            self.check_python(sample)
        else:
            return False
        return True


def check_page(page: Path, build: Path) -> list[bool]:
    """Whether each of its samples passed."""
    results = []
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(Path(folder), build)
        for sample in read_samples(page):
            try:
                if reader.follow(sample):
                    results.append(True)
            except Failure as failure:
                print(f"{page}:{sample.line}: {failure}", file=sys.stderr)
                results.append(False)
    return results


def main() -> int:
    build, *pages = map(Path, sys.argv[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        by_page = pool.map(lambda page: check_page(page, build.resolve()), pages)
        results = [result for page in by_page for result in page]
    print(f"{sum(results)} of {len(results)} samples passed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
