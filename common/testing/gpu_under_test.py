"""Whether the build that a Python test was given has a GPU to run its kernels on."""

import os
import subprocess
from pathlib import Path


def has_gpu() -> bool:
    """A card that is required counts as present, so that its absence fails the test."""
    if os.environ["COURSE_GPU"] == "practice" or os.environ.get("COURSE_REQUIRE_GPU") == "1":
        return True
    probe = Path(os.environ["COURSE_BUILD"], "bin", "gpurand_probe")
    return subprocess.run(probe, capture_output=True).returncode == 0
