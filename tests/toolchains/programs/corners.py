"""Names that print's own options shape."""

NAME = "sin"
LINE = "# python::%s::n=1"


print("#", "python::", NAME, ":n=", 1)
print("  ---")
print(LINE % NAME, "  ---", sep="\n")
print("# python::{0}::{0}:n={n}:t={1}".format(NAME, True, n=3), end=None)  # noqa: UP032
print("  ---")
print("# python::" "a" r":s=\d" + ",t=\x41\101," + "x".join(["u=2", "3"]) + "\n  ---")  # noqa: FLY002
