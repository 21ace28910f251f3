"""difflib: line diffs and close matches."""

import difflib
import zlib

old = [f"line {i * 7 % 113}: value = {i * i % 97} + offset_{i % 11}" for i in range(1500)]
new = [line.replace("value", "total") if i % 9 < 2 else line for i, line in enumerate(old) if i % 31]
checksum = 0
for _ in range(12):
    checksum = zlib.crc32("\n".join(difflib.unified_diff(old, new, lineterm="")).encode(), checksum)
for wanted in new[:24]:
    checksum = zlib.crc32("".join(difflib.get_close_matches(wanted, old[:400])).encode(), checksum)
print(checksum)
