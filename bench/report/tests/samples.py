"""Results files for the tests. Importing this makes the report's modules importable."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPORT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPORT))

# Rows of a run on an H200. Never edit it: every later release must read it as this one does.
FORMAT_1 = REPORT / "tests/format1.json"
LARGE = 2**28


def document(rates, **context):
    """A results file's contents, from each row's name and its items a second."""
    rows = [
        {
            "run_name": name,
            "real_time": 1e9 * int(name.split("/")[2]) / rate,
            "time_unit": "ns",
            "items_per_second": rate,
        }
        for name, rate in rates.items()
    ]
    return {"context": {"gpurand_format": "1", "card": "Test card", **context}, "benchmarks": rows}


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        return path

    def python(self, *arguments, packages=True, status=0):
        """Without `packages`, only the standard library can be imported."""
        command = [sys.executable, "-B", *([] if packages else ["-S", "-E"]), *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done
