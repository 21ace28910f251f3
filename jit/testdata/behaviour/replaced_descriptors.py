"""A program puts a file of its own on every open descriptor: nothing may read, write or close it."""

import os
import tempfile


def exercise(first):
    functions = [eval(f"lambda count: sum([i * {n} for i in range(count)])") for n in range(first, first + 5)]
    return [[function(100) for _ in range(30)][-1] for function in functions]


print(exercise(0))
file, path = tempfile.mkstemp()
os.unlink(path)
os.write(file, b"untouched")
os.lseek(file, 0, os.SEEK_SET)
numbers = [number for number in map(int, os.listdir("/proc/self/fd")) if number > 2]
for number in numbers:
    os.dup2(file, number)
print(exercise(5), os.read(file, 100), {os.fstat(number).st_size for number in numbers})
