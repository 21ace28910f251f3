import io
import pdb
import sys


def step(i, total):
    if i == 200:
        commands = "p i, total\nup\np i, total\ndown\nreturn\nnext\nnext\n!total = 0.5\ncontinue\n"
        pdb.Pdb(stdin=io.StringIO(commands), stdout=sys.stdout, nosigint=True, readrc=False).set_trace()
    return i * 2


def main():
    total = 0
    for i in range(300):
        total += step(i, total)
    return total


print(main())
