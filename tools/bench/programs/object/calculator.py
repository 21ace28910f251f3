"""A character-by-character tokenizer and a recursive-descent parser."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Token:
    kind: str
    text: str


def tokenize(text: str) -> Iterator[Token]:
    position = 0
    while position < len(text):
        start, char = position, text[position]
        position += 1
        if char.isalnum():
            while position < len(text) and text[position].isalnum():
                position += 1
            yield Token("number" if char.isdigit() else "name", text[start:position])
        elif char in "+-*()":
            yield Token(char, char)
        elif not char.isspace():
            raise ValueError(f"unexpected {char!r}")
    yield Token("end", "")


class Parser:
    def __init__(self, text: str, names: dict[str, int]) -> None:
        self.tokens = tokenize(text)
        self.current = next(self.tokens)
        self.names = names

    def advance(self) -> Token:
        token, self.current = self.current, next(self.tokens)
        return token

    def expression(self) -> int:
        value = self.term()
        while self.current.kind in ("+", "-"):
            value += self.term() if self.advance().kind == "+" else -self.term()
        return value

    def term(self) -> int:
        value = self.atom()
        while self.current.kind == "*":
            self.advance()
            value = value * self.atom() % 10_007
        return value

    def atom(self) -> int:
        token = self.advance()
        if token.kind == "number":
            return int(token.text)
        if token.kind == "name":
            return self.names[token.text]
        value = self.expression()
        self.advance()
        return value


def formula(depth: int, seed: int) -> str:
    if depth == 0:
        return ("width", "height", str(seed % 1000))[seed % 3]
    return f"({formula(depth - 1, seed * 3 + 1)} {'+-*'[seed % 3]} {formula(depth - 1, seed * 5 + 2)})"


print(sum(Parser(formula(7, seed), {"width": 640, "height": 480}).expression() for seed in range(1400)))
