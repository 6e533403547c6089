"""Loading the native libraries that lie beside this file."""

import ctypes
import re
import sys
from pathlib import Path
from typing import Any

# What to install for each library that can be missing, on Debian and Ubuntu.
_PACKAGES = {
    "libode": "libode-dev",
    "libccd": "libode-dev",
    "libexpat": "libexpat1",
    "libyaml": "libyaml-0-2",
    "libassimp": "libassimp-dev",
    "libSDL2": "libsdl2-2.0-0",
    "libepoxy": "libepoxy0",
    "libpng": "libpng-dev",
    "libcjson": "libcjson1",
}


def path_of(name: str) -> Path:
    """Where one of the package's libraries is, if it was built."""
    return Path(__file__).with_name(f"lib{name}.{'dylib' if sys.platform == 'darwin' else 'so'}")


def load(name: str) -> ctypes.CDLL:
    """Calls through it release the GIL. Raises ImportError, naming any package that is missing."""
    try:
        return ctypes.CDLL(str(path_of(name)))
    except OSError as error:
        missing = re.match("|".join(_PACKAGES), str(error))
        cure = f". On Debian or Ubuntu: apt install {_PACKAGES[missing[0]]}" if missing else ""
        raise ImportError(f"hexa cannot load its library: {error}{cure}") from None


_native = load("hexa-native")


def bind(name: str, doc: str, result: Any, *parameters: Any, library: Any = _native) -> Any:
    """A C function, with its types."""
    function = library[name]
    function.restype = result
    function.argtypes = parameters
    function.__doc__ = doc
    return function
