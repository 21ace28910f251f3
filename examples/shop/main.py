"""A small application in two packages, for the recipes in the docs."""

from billing import edition, orders
from report import table


def main() -> None:
    print(edition.banner("Ada"))
    quantities = [n % 12 + 1 for n in range(500_000)]
    print(table.render({"total": orders.total(quantities), "receipt": orders.receipt(quantities) % 10**8}))


if __name__ == "__main__":
    main()
