from _support import attempt, case, runs


@case
def cell_is_changed_by_a_callee():
    count = 0

    def bump(step):
        nonlocal count
        count += step

    seen = 0
    for i in range(300):
        bump(1 if i < 200 else 0.5)
        seen += count
    return count, seen


@case
def one_code_many_closures():
    def adder(n):
        return lambda x: x + n

    adders = [adder(1)] * 200 + [adder(2), adder(0.5), adder(2**64)]
    return runs([add(1) for add in adders])


@case
def late_binding():
    functions = []
    for i in range(200):
        functions.append(lambda j=i: (i, j))
    return functions[0](), functions[-1]()


@case
def cell_is_written_from_outside():
    value = 1

    def read():
        return value

    results = []
    for i in range(300):
        if i == 150:
            read.__closure__[0].cell_contents = "new"
        if i == 250:
            del read.__closure__[0].cell_contents
        results.append(attempt(read))
    return runs(results)


@case
def unbound_locals():
    def maybe(flag):
        if flag:
            x = 1
        return x

    def deleted(flag):
        x = y = 1
        if not flag:
            del x, y
        return (lambda: y)() + x

    return [runs([attempt(f, i < 200) for i in range(203)]) for f in (maybe, deleted)]


@case
def functions_and_classes_are_made_in_a_loop():
    for i in range(150):
        def made(a: int = i, *, b=i + 1) -> str:
            """Doc."""
            return a + b + i

        class Made:
            number = i

            def owner(self):
                return __class__.number

        import os.path as path
        from os import sep
    return made(), made.__annotations__, made.__qualname__, made.__doc__, Made().owner(), path.sep == sep
