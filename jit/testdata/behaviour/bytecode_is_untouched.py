import marshal


def work(n):
    total = 0
    for i in range(n):
        total += i * (2 + 3)
    return total


code = work.__code__
before = code.co_code, code.co_consts, code.co_stacksize, hash(code), code.replace()
for _ in range(150):
    work(150)
print(work.__code__ is code, before == (code.co_code, code.co_consts, code.co_stacksize, hash(code), code), vars(work))
print(marshal.loads(marshal.dumps(code)) == code, type(work))
