from _support import skip_unless

try:
    import _interpreters as interpreters
except ImportError:
    try:
        import _xxsubinterpreters as interpreters
    except ImportError:
        skip_unless(False)

SOURCE = """
import os
def work(step):
    total = 0
    for i in range(300):
        total += i * step + len(os.path.join("a", "b"))
    return total
print(work(1), work(0.5), flush=True)
"""

for _ in range(2):
    exec(SOURCE)
    interpreter = interpreters.create()
    interpreters.run_string(interpreter, SOURCE)
    interpreters.destroy(interpreter)
exec(SOURCE)
