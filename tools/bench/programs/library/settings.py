"""configparser, plistlib and json's streaming encoder: convert settings between formats."""

import configparser
import io
import json
import plistlib
import zlib

checksum = 0
for n in range(200):
    written = configparser.ConfigParser({"root": f"/srv/{n}"})
    for s in range(15):
        written[f"service{s}"] = {f"path{k}": f"%(root)s/{s}/{k}" for k in range(10)}
    text = io.StringIO()
    written.write(text)
    read = configparser.ConfigParser()
    read.read_string(text.getvalue())
    settings = plistlib.loads(plistlib.dumps({name: dict(read[name]) for name in read}, fmt=plistlib.FMT_BINARY))
    checksum = zlib.crc32("".join(json.JSONEncoder(indent=2).iterencode(settings)).encode(), checksum)
print(checksum)
