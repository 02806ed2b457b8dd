"""pip installs the package into a fresh virtual environment, from a copy of its sources."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from cases import AT

ROOT = Path(__file__).resolve().parents[3]
FOLDERS = ["06_philox_stateless/include", "06_philox_stateless/src", "07_c_interop/python"]
FILES = ["pyproject.toml", "LICENSE", "docs/python.md"]
REPORT = f"""
import importlib.metadata as metadata, json, pathlib, sys
import gpurand
from gpurand import Position
assert gpurand.__file__.startswith(sys.prefix)
assert pathlib.Path(gpurand.get_include(), "gpurand/detail/ieee.hpp").is_file()
print(json.dumps({{
    "values": {AT!r}.gamma(2, size=5).tolist(),
    "versions": [gpurand.__version__, metadata.version("gpurand")],
    "cuda": gpurand.built_with_cuda,
    "installed": sorted({{d.name for d in metadata.distributions()}} - {{"pip", "setuptools"}}),
}}))
"""


class Machine:
    def __init__(self, folder):
        self.folder, self.source = folder, folder / "source"
        for name in FOLDERS:
            shutil.copytree(ROOT / name, self.source / name)
        (self.source / "docs").mkdir()
        for name in FILES:
            shutil.copy(ROOT / name, self.source / name)
        self.environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}

    def run(self, *command, cwd=None):
        options = {"cwd": cwd or self.folder, "env": self.environment, "text": True}
        return subprocess.check_output(command, **options)

    def fresh_python(self, name):
        self.run(sys.executable, "-m", "venv", name)
        return self.folder / name / "bin/python"

    def assert_works(self, python, cuda):
        settings = (ROOT / "06_philox_stateless/src/cmake/version.cmake").read_text()
        assert json.loads(self.run(python, "-c", REPORT)) == {
            "values": AT.gamma(2, size=5).tolist(),
            "versions": 2 * re.findall(r"GPURAND_VERSION (.*)\)", settings),
            "cuda": cuda,
            "installed": ["gpurand", "numpy"],
        }


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    download = ["-m", "pip", "download", "--retries=1", "--no-deps", "scikit-build-core"]
    if subprocess.run([machine.fresh_python("probe"), *download], cwd=tmp_path).returncode != 0:
        pytest.skip("pip cannot reach its index, which has the tools that build the package")
    return machine


def test_a_wheel_and_the_checkout_install_with_cuda(machine):
    machine.environment["CUDACXX"] = os.environ["COURSE_NVCC"]
    machine.environment["CUDA_VISIBLE_DEVICES"] = ""
    machine.environment["SKBUILD_BUILD_DIR"] = str(machine.folder / "build")  # one build for both
    python = machine.fresh_python("from_checkout")
    machine.run(python, "-m", "pip", "install", ".", cwd=machine.source)
    machine.run(python, "-m", "pip", "wheel", "--no-deps", "./source")
    shutil.rmtree(machine.source)
    shutil.rmtree(machine.folder / "build")
    machine.assert_works(python, cuda=True)

    (wheel,) = machine.folder.glob("gpurand-*.whl")
    files = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert {"py.typed", "_core.pyi", "LICENSE", "LICENSE-joe-kuo"} <= files
    assert not [name for name in files if name.endswith((".a", ".cmake", ".cpp"))]
    python = machine.fresh_python("from_wheel")
    machine.run(python, "-m", "pip", "install", wheel)
    machine.assert_works(python, cuda=True)
    (module,) = machine.folder.glob("from_wheel/lib/*/site-packages/gpurand/_core*.so")
    assert "libcu" not in machine.run("readelf", "--dynamic", module)
    assert not re.search(r" [A-Z] cuda", machine.run("nm", "--dynamic", module))


def test_a_git_address_installs_with_no_toolkit(machine):
    folders = [*os.get_exec_path(), "/usr/local/bin", "/usr/local/cuda/bin"]
    folders.append(os.path.dirname(os.environ["COURSE_NVCC"]))
    with_nvcc = [folder for folder in folders if Path(folder, "nvcc").exists()]
    path = os.pathsep.join(folder for folder in folders if folder not in with_nvcc)
    if not shutil.which("g++", path=path):
        pytest.skip("the toolkit shares its folder with g++")
    for name in list(machine.environment):
        if name in ("CC", "CXX") or name.endswith("PATH") or name.startswith("CUDA"):
            del machine.environment[name]
    hidden = machine.folder / "hidden.cmake"
    hidden.write_text(f'set(CMAKE_IGNORE_PATH "{";".join(with_nvcc)}")\n')
    machine.environment.update(PATH=path, CMAKE_TOOLCHAIN_FILE=str(hidden))

    git = ["git", "-C", machine.source, "-c", "user.name=test", "-c", "user.email=t@example.org"]
    machine.run(*git, "init")
    machine.run(*git, "add", ".")
    machine.run(*git, "commit", "--no-gpg-sign", "--message=Copy")
    python = machine.fresh_python("from_git")
    machine.run(python, "-m", "pip", "install", f"git+{machine.source.as_uri()}")
    machine.assert_works(python, cuda=False)
