def a(b, c=1, *d, e: int = 2, f: str, **g):
    global h
    nonlocal i
    h = [j for j in b]
    for k in b:
        c += 1
    else:
        b.append(lambda m: m)
    while n := c:
        pass
    else:
        pass
    try:
        pass
    except OSError as o:
        print(o)
    else:
        pass
    if b:
        pass
    elif c:
        pass
    else:
        pass
from p import q, r as s
class T:
    u = 1
@decorator
def v(w):
    while w and w or (1 if w else 2):
        match w:
            case 1:
                break
            case x:
                continue
            case _:
                sys.exit(eval(timeit.timeit(w)))
    del w
    yield 1
    raise E
    return 1
with a as y:
    exec(y)
sys.stdout = y
class X:
    def __exit__(self):
        pass
import __main__
sys.modules[z]
