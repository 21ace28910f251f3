"""textwrap, shlex and string.Template: everyday text processing."""

import shlex
import string
import textwrap
import zlib

WORDS = "the quick brown fox jumps over a well-known lazy dog while seventeen onlookers applaud".split()
TEMPLATE = string.Template("send --to '$name' --subject \"$subject\" --width=$width")

checksum = 0
for i in range(2200):
    text = " ".join(WORDS[(i + k * k) % len(WORDS)] for k in range(120))
    filled = textwrap.indent(textwrap.fill(text, width=30 + i % 40), "> ")
    command = TEMPLATE.substitute(name=WORDS[i % 14], subject=textwrap.shorten(text, 60), width=i)
    checksum = zlib.crc32((filled + shlex.join(shlex.split(command))).encode(), checksum)
print(checksum)
