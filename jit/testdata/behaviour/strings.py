import sys

from _support import FLOATS, case, pairs, singles, surprise


class Text(str):
    def __format__(self, spec):
        return "formatted " + spec

    def __str__(self):
        return "converted"

    def upper(self):
        return "overridden"


TEXTS = ["", "a", " a b ", "12", "\xb2", "\xdf\xe9", "\u20acuro", "\U0001f600", Text("t"), b"b", None]
for source in ["a.upper()", "a.strip().split()", "(a.isdigit(), a.isalpha(), a.isspace())", "a.startswith('a')", "a * 2",
               "'-'.join([a, a])", "a.replace('a', 'bb').find('b')", "[c for c in a]", "(a[0] == 'a', a[-1] in 'ab')"]:
    surprise("a: " + source, ("abc",), singles(TEXTS))
surprise("a, b: a + b", ("x", "y"), pairs(TEXTS, TEXTS))
VALUES = singles(TEXTS + FLOATS + [True, -2**63, 2**64, (1, 2)])
for source in ["f'{a}'", "f'<{a!r}|{a!s}|{a!a}>'", "f'{a:>{3 + 4}}'", "f'{a:.2f}'", "f'{a=}'", "'%s' % a", "'%d %5s' % (a, a)"]:
    surprise("a: " + source, (1,), VALUES)


@case
def appending_leaves_aliases_alone():
    text, kept = "", []
    for i in range(300):
        text += "ab" if i < 250 else "\u20ac"
        if i % 100 == 0:
            kept.append(text)
    return [len(k) for k in kept], len(text), text[-52:-48]


@case
def appending_is_not_quadratic():
    text = ""
    for _ in range(100_000):
        text += "x" * 40
    return len(text)


if sys.version_info >= (3, 14):
    surprise("a: t'x{a!r:>{a}}y{a}'", (1,), singles([2.5, "s"]))
