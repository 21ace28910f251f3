"""Linked structures with __slots__: a least-recently-used cache behind special methods."""

from __future__ import annotations


class Link:
    __slots__ = ("key", "value", "before", "after")

    def __init__(self, key: int, value: str) -> None:
        self.key = key
        self.value = value
        self.before = self.after = self

    def unlink(self) -> None:
        self.before.after = self.after
        self.after.before = self.before

    def insert_after(self, other: Link) -> None:
        self.before, self.after = other, other.after
        other.after.before = self
        other.after = self


class Cache:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.links: dict[int, Link] = {}
        self.head = Link(-1, "")

    def __len__(self) -> int:
        return len(self.links)

    def __getitem__(self, key: int) -> str:
        link = self.links[key]
        link.unlink()
        link.insert_after(self.head)
        return link.value

    def __setitem__(self, key: int, value: str) -> None:
        if len(self) >= self.capacity:
            oldest = self.head.before
            oldest.unlink()
            del self.links[oldest.key]
        link = self.links[key] = Link(key, value)
        link.insert_after(self.head)


def main() -> None:
    cache = Cache(1000)
    misses = characters = 0
    seed = 1
    for _ in range(1_100_000):
        seed = seed * 48271 % 2147483647
        key = seed % 700 if seed % 8 else seed % 20_000
        try:
            characters += len(cache[key])
        except KeyError:
            misses += 1
            cache[key] = str(key)
    print(misses, characters)


main()
