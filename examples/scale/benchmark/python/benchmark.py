"""Times `scale` in plain Python."""

import timeit

NAME = "scale"
ITERATIONS = 1000


def benchmark(name: str, length: int, count: int) -> None:
    x = [1.0] * length
    elapsed = timeit.timeit(lambda: [2.0 * v for v in x], number=ITERATIONS)
    print("# python::" + NAME + name)
    print(f"  ---\n  iterations: {ITERATIONS}\n  elapsed: {elapsed}")
    print(f"  rate: {ITERATIONS / elapsed}\n  ...\nok {count} benchmark finished")


print("TAP version 13")
for i in range(1, 5):
    n = 10**i
    benchmark(":dtpye=float64,len=" + str(n), n, i)
print("#\n1..4\n# total 4\n# pass  4\n#\n# ok")
