"""An order book: enums, ordered instances in heaps, properties and keyword arguments."""

from __future__ import annotations

import heapq
from dataclasses import dataclass, field
from enum import Enum


class Side(Enum):
    BUY = 1
    SELL = 2


@dataclass
class Account:
    cash: int = 0
    shares: int = 0
    trades: list[int] = field(default_factory=list)

    def settle(self, *, shares: int, price: int) -> None:
        self.shares += shares
        self.cash -= shares * price
        self.trades.append(price)


@dataclass
class Order:
    number: int
    account: Account
    side: Side
    price: int
    quantity: int

    @property
    def priority(self) -> tuple[int, int]:
        return (-self.price if self.side is Side.BUY else self.price, self.number)

    def __lt__(self, other: Order) -> bool:
        return self.priority < other.priority


class Book:
    def __init__(self) -> None:
        self.bids: list[Order] = []
        self.asks: list[Order] = []

    def submit(self, order: Order) -> None:
        heapq.heappush(self.bids if order.side is Side.BUY else self.asks, order)
        while self.bids and self.asks and self.bids[0].price >= self.asks[0].price:
            bid, ask = self.bids[0], self.asks[0]
            quantity = min(bid.quantity, ask.quantity)
            bid.account.settle(shares=quantity, price=ask.price)
            ask.account.settle(shares=-quantity, price=ask.price)
            for queue in (self.bids, self.asks):
                queue[0].quantity -= quantity
                if not queue[0].quantity:
                    heapq.heappop(queue)


def main() -> None:
    accounts = [Account() for _ in range(17)]
    book = Book()
    for n in range(100_000):
        side = Side.BUY if n * n % 7 < 2 else Side.SELL
        book.submit(Order(n, accounts[n % 17], side, price=1000 + n * 37 % 41, quantity=1 + n * 11 % 23))
    richest = max(accounts, key=lambda account: account.cash)
    print(richest.cash, richest.shares, sum(len(account.trades) for account in accounts))


main()
