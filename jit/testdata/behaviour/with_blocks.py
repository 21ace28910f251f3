from _support import attempt, case, runs

log = []


class Manager:
    def __init__(self, name, swallow=False, fail=None):
        self.name, self.swallow, self.fail = name, swallow, fail

    def __enter__(self):
        log.append("enter " + self.name)
        if self.fail == "enter":
            raise OSError("enter")
        return self.name

    def __exit__(self, kind, error, traceback):
        log.append(("exit " + self.name, kind, traceback and traceback.tb_lineno))
        if self.fail == "exit":
            raise OSError("exit")
        return self.swallow


class OnlyEnter:
    def __enter__(self):
        log.append("never")


def use(inner, divisor):
    log.clear()
    with Manager("outer") as a, inner as b:
        return a, b, 1 // divisor
    return "swallowed"


for inner, divisor in [(Manager("inner"), 0), (Manager("inner", swallow=[1]), 0), (Manager("inner", fail="enter"), 1),
                       (Manager("inner", fail="exit"), 1), (Manager("inner", fail="exit"), 0), (OnlyEnter(), 1), (5, 1)]:
    for _ in range(120):
        use(Manager("inner"), 1)
    print(attempt(use, inner, divisor), log)


@case
def break_and_continue():
    log.clear()
    for i in range(300):
        with Manager("loop"):
            if i % 2:
                continue
            if i == 250:
                break
    return i, len(log)


@case
def exit_is_looked_up_on_entry():
    class Changing(Manager):
        pass

    results = []
    for i in range(260):
        log.clear()
        with Changing("c"):
            if i == 200:
                Changing.__exit__ = lambda *args: log.append("new exit")
        results.append((i > 200, log[-1]))
    return runs(results)
