"""Runs a benchmark, and then reports the modules that it imported from outside Python's installation."""

import atexit
import json
import os
import runpy
import sys

MARKER = sys.argv[1]


@atexit.register
def report() -> None:
    installations = tuple(os.path.join(prefix, "") for prefix in (sys.prefix, sys.base_prefix))
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and not file.startswith(installations) and "site-packages" not in file:
            print(MARKER + json.dumps({"loaded": os.path.abspath(file)}))


sys.argv = sys.argv[2:]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")
