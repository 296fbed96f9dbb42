"""`make test` tries a costly check on a few seeds or cases, and `.ci/run` on the others too."""

import pytest


def more(*values):
    return pytest.param(*values, marks=pytest.mark.more)


def seeds(few, many):
    return pytest.mark.parametrize("seed", [*range(few), *map(more, range(few, many))])
