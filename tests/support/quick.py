"""Keeping `make test` quick."""

import pytest


def quick_for_the_first(count, cases):
    """These cases for `parametrize`, of which the later ones run only under --all."""
    cases = list(cases)
    later = (case if isinstance(case, tuple) else [case] for case in cases[count:])
    return cases[:count] + [pytest.param(*case, marks=pytest.mark.slow) for case in later]
