"""Looking a number up can run the __eq__ of another key, which may free what the caller is using."""

armed = []


class Collides:
    def __init__(self, like):
        self.like = like

    def __hash__(self):
        return hash(self.like)

    def __eq__(self, other):
        while armed:
            armed.pop().clear()
        return False


def look(rows, table, members, key):
    row = rows[0]
    found = key in table, key in members, table.get(key), table[key]
    filler = [[-1, -1] for _ in range(4)]
    return found, list(row), len(rows), len(filler)


for key in 1.5, 7, "seven", (1, 2):
    table = {Collides(key): 0, key: 1}
    members = set(table)
    for i in range(200):
        rows = [[i, i + 1]]
        if i % 100 == 99:
            armed.append(rows)
            print(look(rows, table, members, key))
        else:
            look(rows, table, members, key)
