"""Polymorphic calls: a tree-walking interpreter for a tiny language."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod, "<": operator.lt}


class Node(ABC):
    @abstractmethod
    def evaluate(self, variables: dict[str, int]) -> int: ...


class Number(Node):
    def __init__(self, value: int) -> None:
        self.value = value

    def evaluate(self, variables: dict[str, int]) -> int:
        return self.value


class Variable(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def evaluate(self, variables: dict[str, int]) -> int:
        return variables[self.name]


class Binary(Node):
    def __init__(self, left: Node, symbol: str, right: Node) -> None:
        self.left, self.symbol, self.right = left, symbol, right

    def evaluate(self, variables: dict[str, int]) -> int:
        return int(OPERATORS[self.symbol](self.left.evaluate(variables), self.right.evaluate(variables)))


class Assign(Variable):
    def __init__(self, name: str, value: Node) -> None:
        super().__init__(name)
        self.value = value

    def evaluate(self, variables: dict[str, int]) -> int:
        variables[self.name] = self.value.evaluate(variables)
        return super().evaluate(variables)


class If(Node):
    def __init__(self, test: Node, then: Node, otherwise: Node) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise

    def evaluate(self, variables: dict[str, int]) -> int:
        branch = self.then if self.test.evaluate(variables) else self.otherwise
        return branch.evaluate(variables)


class While(Node):
    def __init__(self, test: Node, *body: Node) -> None:
        self.test, self.body = test, body

    def evaluate(self, variables: dict[str, int]) -> int:
        while self.test.evaluate(variables):
            for statement in self.body:
                statement.evaluate(variables)
        return 0


def main() -> None:
    i, total = Variable("i"), Variable("total")
    program = While(
        Binary(i, "<", Number(400_000)),
        If(
            Binary(i, "%", Number(3)),
            Assign("total", Binary(Binary(total, "+", Binary(i, "*", i)), "%", Number(999_983))),
            Assign("total", Binary(total, "-", Number(1))),
        ),
        Assign("i", Binary(i, "+", Number(1))),
    )
    variables = {"i": 0, "total": 0}
    program.evaluate(variables)
    print(variables)


main()
