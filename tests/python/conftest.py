import os
from pathlib import Path

import pytest

import hexa


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def corpus():
    if "HEXA_SHARED" not in os.environ:
        pytest.skip("HEXA_SHARED is not set")
    return Path(os.environ["HEXA_SHARED"], "corpus/robots")


@pytest.fixture
def model():
    return hexa.Model()


@pytest.fixture
def world():
    with hexa.World(floor=True) as own:
        yield own
