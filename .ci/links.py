"""Usage: links.py PAGE... Checks that the links in pages of the manual lead somewhere, that the
library has each name that they mention, and that some page leads to each of the others."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CODE = re.compile(r"^ *```.*?^ *```$", re.M | re.S)
LINK = re.compile(r"\]\((?!\w+://)([^)#]*)(?:#([^)]*))?\)")
NAME = re.compile(r"\b(?:hexa|HEXA)_\w+")
SOURCES = ("include/hexa/*.h", "examples/firmware/*", ".ci/run", "tests/run")


def prose(page: Path) -> str:
    return CODE.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in LINK.findall(prose(page)):
        yield (page.parent / path if path else page).resolve(), anchor


def find_faults(pages: list[Path]) -> Iterator[str]:
    sources = (file for pattern in SOURCES for file in ROOT.glob(pattern))
    names = {name for file in sources for name in NAME.findall(file.read_text())}
    reached = {ROOT / "README.md"}
    for page in pages:
        for target, anchor in links(page):
            reached |= {target} - {page.resolve()}
            if not target.exists():
                yield f"{page}: {target} does not exist"
            elif anchor and anchor not in anchors(target):
                yield f"{page}: {target.name} has no heading #{anchor}"
        for name in sorted(set(NAME.findall(prose(page))) - names):
            if not (name.endswith("_") and any(known.startswith(name) for known in names)):
                yield f"{page}: the library has no {name}"
    yield from (f"{page}: no page links to it" for page in pages if page.resolve() not in reached)


if __name__ == "__main__":
    sys.exit("\n".join(find_faults([Path(page) for page in sys.argv[1:]])) or 0)
