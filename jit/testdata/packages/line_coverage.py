import os

import coverage


def classify(n):
    if n % 2:
        return "odd"
    if n > 1000:
        return "large"
    return "even"


def work():
    return len([classify(n) for n in range(300)])


for core in ["ctrace", "pytrace", "sysmon"]:
    os.environ["COVERAGE_CORE"] = core
    work()
    measurement = coverage.Coverage(data_file=None, config_file=False, include=[__file__])
    measurement.start()
    work()
    measurement.stop()
    print(core, sorted(measurement.get_data().lines(__file__)))
