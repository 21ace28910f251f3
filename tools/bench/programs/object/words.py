"""Dicts of strings: a trie, anagram groups and a word ladder's neighbours."""

from __future__ import annotations

from collections.abc import Iterator

SYLLABLES = ["ka", "to", "mi", "ra", "ne", "sol", "in", "ur", "be", "da", "lo", "qui", "st"]


class Trie:
    def __init__(self) -> None:
        self.children: dict[str, Trie] = {}
        self.count = 0

    def add(self, word: str) -> None:
        node = self
        for letter in word:
            if letter not in node.children:
                node.children[letter] = Trie()
            node = node.children[letter]
        node.count += 1

    def words(self, prefix: str = "") -> Iterator[tuple[str, int]]:
        if self.count:
            yield prefix, self.count
        for letter, child in self.children.items():
            yield from child.words(prefix + letter)


def spell(number: int) -> str:
    word = ""
    while number:
        number, syllable = divmod(number, len(SYLLABLES))
        word += SYLLABLES[syllable]
    return word


def main() -> None:
    trie = Trie()
    for i in range(1, 300_000):
        trie.add(spell(i * i % 40_009 + 1))
    counts = dict(trie.words())
    anagrams: dict[str, list[str]] = {}
    for word in counts:
        anagrams.setdefault("".join(sorted(word)), []).append(word)
    near = sum(word[:i] + new + word[i + 1 :] in counts for word in counts for i in range(len(word)) for new in "ao")
    print(len(counts), max(len(group) for group in anagrams.values()), near)


main()
