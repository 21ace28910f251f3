"""html.parser and xml.dom.minidom: read a page, and write it as a document."""

from __future__ import annotations

import zlib
from html.parser import HTMLParser
from xml.dom import minidom


class Converter(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.document = minidom.Document()
        self.open = [self.document.createElement("page")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = self.document.createElement(tag)
        for name, value in attrs:
            element.setAttribute(name, value or "")
        self.open[-1].appendChild(element)
        self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].appendChild(self.document.createTextNode(data))


checksum = 0
for page in range(50):
    converter = Converter()
    for i in range(200):
        link = f'<a href="/item/{page}/{i}">Item &amp; {i}</a>'
        converter.feed(f'<div class="row r{i % 2}">{link}<p>text <b>{i}</b></p></div>')
    root = converter.open[0]
    checksum = zlib.crc32(root.toprettyxml().encode(), checksum + len(root.getElementsByTagName("a")))
print(checksum)
