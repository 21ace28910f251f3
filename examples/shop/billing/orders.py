def price(quantity: int) -> int:
    unit, tax = 250, 50
    return (unit + tax) * quantity


def total(quantities: list[int]) -> int:
    cents = 0
    for quantity in quantities:
        cents += price(quantity)
    return cents


def receipt(quantities: list[int]) -> int:
    """Return a checksum of the order. It outgrows 64 bits halfway through."""
    checksum = 0
    for i, quantity in enumerate(quantities):
        checksum += quantity << (i // 4000)
    return checksum
