"""ast: visit, transform and unparse a module."""

import ast
import zlib

SOURCE = """
class Stack{n}:
    def push(self, item, *rest, limit={n}):
        if len(self.items) + 1 > limit and not self.grows:
            raise OverflowError('full: %d' % limit)
        self.items += [item] + [x * 2 for x in rest if x is not None]
        while self.items[-1] < 0:
            self.total = self.total + abs(self.items.pop()) // 3
        return dict(size=len(self.items), top=self.items[-1:])
"""


class Renamer(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.copy_location(ast.Name(node.id.upper(), node.ctx), node)


checksum = 0
for n in range(1000):
    tree = ast.fix_missing_locations(Renamer().visit(ast.parse(SOURCE.format(n=n))))
    calls = sum(isinstance(node, ast.Call) for node in ast.walk(tree))
    checksum = zlib.crc32(ast.unparse(tree).strip().encode(), checksum + calls)
print(checksum)
