import sys
import threading
import time

from _support import case

stop = False


def run(*functions):
    threads = [threading.Thread(target=function) for function in functions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


@case
def workers_share_hot_code():
    results, lock, shared = {}, threading.Lock(), [0]

    def work(step):
        total = 0
        for i in range(20_000):
            total += i * step
            with lock:
                shared[0] += 1
        results[repr(step)] = total

    sys.setswitchinterval(1e-5)
    run(*[lambda step=step: work(step) for step in (1, 2, 0.5, 2**60)])
    sys.setswitchinterval(0.005)
    return sorted(results.items()), shared


@case
def spinning_loops_let_others_run():
    class Flag:
        raised = False

        def get(self):
            return False

    flag = Flag()

    def on_global():
        while not stop:
            pass

    def on_attribute():
        while not flag.raised:
            pass

    def on_method():
        while not flag.get():
            pass

    def release():
        global stop
        time.sleep(0.05)
        stop = flag.raised = True
        Flag.get = lambda self: True

    run(on_global, on_attribute, on_method, release)
    return "all ended"


@case
def another_thread_sees_the_frames():
    entered, leave = threading.Lock(), threading.Lock()
    entered.acquire()
    leave.acquire()

    def step(i):
        if i == 200:
            entered.release()
            leave.acquire()

    def loop():
        for i in range(300):
            step(i)

    thread = threading.Thread(target=loop)
    thread.start()
    entered.acquire()
    frame = sys._current_frames()[thread.ident]
    seen = frame.f_code.co_name, frame.f_back.f_code.co_name, frame.f_back.f_locals["i"]
    leave.release()
    thread.join()
    return seen


@case
def generator_moves_between_threads():
    generator, totals = (i * 0.5 for i in range(600)), []
    for _ in range(3):
        run(lambda: totals.append(sum([next(generator) for _ in range(200)])))
    return totals


def forever():
    n = 0
    while True:
        n = (n + 1) & 255


# The interpreter must shut down around a daemon that is still in compiled code.
threading.Thread(target=forever, daemon=True).start()
time.sleep(0.03)
