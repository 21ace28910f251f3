import sys

from _support import attempt, case, runs, singles, surprise


def fail(what):
    raise what


def describe(error):
    return repr(error), repr(error.__context__), repr(error.__cause__), error.__suppress_context__


def catch(what, kind=Exception):
    try:
        fail(what)
    except kind as error:
        return describe(error)


surprise("a: catch(a)", (ValueError,), singles([KeyError(1), StopIteration, SystemExit, 5, int, None]))
surprise("a: catch(KeyError, a)", (KeyError,), singles([LookupError, (OSError, KeyError), OSError, 5, (int,)]))


@case
def every_way_out_of_finally():
    log = []

    def leave(n):
        for _ in range(2):
            try:
                if n % 5 == 0:
                    continue
                if n % 5 == 1:
                    break
                if n % 5 == 2:
                    return "returned"
                1 // (n % 5 - 3)
            except ZeroDivisionError:
                log.append("except")
                raise
            else:
                log.append("else")
            finally:
                log.append("finally")
        return "ended"

    return [attempt(leave, n) for n in range(200)][-5:], len(log), log[-12:]


@case
def handler_sees_current_values():
    total, x = 0, 0.0
    for i in range(300):
        try:
            total += 1
            x += 0.5
            total += 10 // (i % 100 - 99)
            x += 100
        except ZeroDivisionError:
            print(i, total, x)
    return total, x


@case
def chaining():
    def chain(n):
        try:
            try:
                [][n]
            except IndexError as error:
                if n % 3 == 0:
                    raise KeyError(n) from error
                if n % 3 == 1:
                    raise KeyError(n) from None
                fail(KeyError(n))
        except KeyError as error:
            return describe(error)

    return [chain(n) for n in range(200)][-3:]


@case
def handled_exception_is_restored():
    def current():
        return repr(sys.exception())

    results = []
    for _ in range(200):
        try:
            raise KeyError("outer")
        except KeyError:
            catch(ValueError)
            inside = current()
        results.append((inside, current()))
    return runs(results)


@case
def name_is_unbound_after_the_handler():
    def use(n):
        error = "unset"
        try:
            1 / n
        except ZeroDivisionError as error:
            pass
        return error

    return runs([attempt(use, 200 - n) for n in range(202)])


@case
def bare_raise_and_assert():
    def check(n):
        assert n < 200, f"{n} is too much"
        if n == 199:
            raise

    return runs([attempt(check, n) for n in range(201)])


@case
def groups():
    def split(n):
        log = []
        try:
            raise ExceptionGroup("group", [KeyError(1), OSError(2)] + [TypeError(3)] * (n >= 150))
        except* KeyError as group:
            log.append(group)
        except* OSError:
            log.append("os")
        return log

    return runs([attempt(split, n) for n in range(160)])
