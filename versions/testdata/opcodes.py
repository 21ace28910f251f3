"""Print what this interpreter says of its opcodes, as JSON."""

import dis
import json
import opcode
import sys


def effects(op):
    found = []
    for arg in (2, 3, 5) if op >= dis.HAVE_ARGUMENT and op in getattr(dis, "hasarg", [op]) else (None,):
        for jump in (False, True) if op in dis.hasjrel + dis.hasjabs else (False,):
            found.append({"arg": arg or 0, "jump": jump, "net": dis.stack_effect(op, arg, jump=jump)})
    return found


def caches(name, op):
    sizes = getattr(opcode, "_inline_cache_entries", {})
    return sizes[op] if isinstance(sizes, list) else sizes.get(name, 0)


kinds = ("hasconst", "hasname", "haslocal", "hasfree", "hasjrel", "hasjabs")
opcodes = {
    name: {
        "number": op,
        "caches": caches(name, op),
        "kind": "".join(kind for kind in kinds if op in getattr(dis, kind)),
        "effects": effects(op) if sys.version_info >= (3, 8) and not name.startswith("INSTRUMENTED") else [],
    }
    for name, op in dis.opmap.items()
    if op < 256
}
choices = {
    "BINARY_OP": [symbol for _, symbol in getattr(opcode, "_nb_ops", [])],
    "COMPARE_OP": [symbol for symbol in dis.cmp_op if symbol != "BAD"],
    "CALL_INTRINSIC_1": getattr(opcode, "_intrinsic_1_descs", []),
    "CALL_INTRINSIC_2": getattr(opcode, "_intrinsic_2_descs", []),
    "LOAD_SPECIAL": getattr(opcode, "_special_method_names", []),
    "LOAD_COMMON_CONSTANT": [getattr(c, "__name__", repr(c)) for c in getattr(opcode, "_common_constants", [])],
}
print(json.dumps({"opcodes": opcodes, "choices": choices}))
