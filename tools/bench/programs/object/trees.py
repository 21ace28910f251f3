"""Trees of small instances: a balanced search tree, and many short-lived complete trees."""

from __future__ import annotations


class Node:
    def __init__(self, key: int, left: Node | None = None, right: Node | None = None) -> None:
        self.key = key
        self.left = left
        self.right = right
        self.height = 1

    def update(self) -> Node:
        self.height = 1 + max(height(self.left), height(self.right))
        return self

    def balance(self) -> int:
        return height(self.left) - height(self.right)

    def rotate_right(self) -> Node:
        top = self.left
        assert top is not None
        self.left = top.right
        top.right = self.update()
        return top.update()

    def rotate_left(self) -> Node:
        top = self.right
        assert top is not None
        self.right = top.left
        top.left = self.update()
        return top.update()


def height(node: Node | None) -> int:
    return node.height if node else 0


def insert(node: Node | None, key: int) -> Node:
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
        if node.balance() > 1:
            if node.left.balance() < 0:
                node.left = node.left.rotate_left()
            return node.rotate_right()
    elif key > node.key:
        node.right = insert(node.right, key)
        if node.balance() < -1:
            if node.right.balance() > 0:
                node.right = node.right.rotate_right()
            return node.rotate_left()
    return node.update()


def complete(depth: int) -> Node:
    if depth == 0:
        return Node(1)
    return Node(depth, complete(depth - 1), complete(depth - 1))


def total(node: Node | None) -> int:
    return 0 if node is None else node.key + total(node.left) + total(node.right)


def main() -> None:
    root = None
    for i in range(60_000):
        root = insert(root, i * 7919 % 100_003)
    print(height(root), total(root), sum(total(complete(11)) for _ in range(200)))


main()
