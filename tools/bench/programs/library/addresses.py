"""ipaddress, urllib.parse and pathlib: take addresses apart and put them together."""

import ipaddress
import zlib
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

NETWORKS = list(ipaddress.IPv4Network("198.51.100.0/24").subnets(prefixlen_diff=4))

checksum = 0
for i in range(8000):
    address = ipaddress.IPv4Address(f"198.51.100.{i * 7 % 256}")
    network = next(network for network in NETWORKS if address in network)
    query = urlencode({"q": f"item {i}", "net": network, "v6": ipaddress.IPv6Address((0x20010DB8 << 96) + i * i)})
    url = urlsplit(urljoin("https://example.org/docs/guide/", f"../part{i % 50}/page.html?{query}"))
    path = PurePosixPath(url.path).with_suffix(".txt").relative_to("/docs")
    checksum = zlib.crc32(f"{path} {parse_qsl(url.query)}".encode(), checksum)
print(checksum)
