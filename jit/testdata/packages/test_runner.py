# status: 1
import sys

import pytest


def triangle(n):
    total = 0
    for i in range(n + 1):
        total += i
    return total


@pytest.mark.parametrize("n", range(0, 300, 10))
def test_triangle(n):
    assert triangle(n) == n * (n + 1) // 2


def test_patched(monkeypatch):
    monkeypatch.setitem(globals(), "range", lambda n: [5])
    assert triangle(100) == 5


def test_that_fails():
    for n in range(300):
        assert triangle(n) < 20_000


if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "-qq", "-p", "no:cacheprovider"]))
