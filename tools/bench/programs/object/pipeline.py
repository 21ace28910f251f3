"""A generator pipeline over strings: parse, filter and summarize a web server's log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PAGES = ["/", "/index.html", "/About", "/api/users", "/api/orders", "/static/app.js", "/static/Logo.png"]


class Request(NamedTuple):
    user: str
    path: str
    status: int
    size: int


def log(count: int) -> Iterator[str]:
    for i in range(count):
        if i % 50 == 0:
            yield "# rotated\n"
        status = 404 if i % 13 == 0 else 200
        yield f"user{i * 7 % 101} GET {PAGES[i * i % len(PAGES)]}?page={i % 9} {status} {i * 31 % 5000}\n"


def cleaned(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        line = line.strip()
        if line and not line.startswith("#"):
            yield line


def parsed(lines: Iterable[str]) -> Iterator[Request]:
    for line in lines:
        user, _, url, status, size = line.split()
        yield Request(user, url.partition("?")[0].lower(), int(status), int(size))


def segments(requests: Iterable[Request]) -> Iterator[tuple[str, int]]:
    for request in requests:
        yield from ((part, request.size) for part in request.path.split("/") if part)


def main() -> None:
    served = (request for request in parsed(cleaned(log(250_000))) if request.status == 200)
    sizes: dict[str, int] = defaultdict(int)
    for segment, size in segments(served):
        sizes[segment] += size
    print(sorted(sizes.items(), key=lambda item: -item[1]))


main()
