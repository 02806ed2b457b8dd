"""Succeeds where this Python can import every module: python_has.py MODULE...

nanobind is there to build the course's package, which also takes Python 3.10 and its headers.
"""

import sys
import sysconfig
from importlib import import_module
from pathlib import Path

modules = sys.argv[1:]
for module in modules:
    import_module(module)
if "nanobind" in modules:
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    sys.exit(0 if sys.hexversion >= 0x030A0000 and has_headers else 1)
