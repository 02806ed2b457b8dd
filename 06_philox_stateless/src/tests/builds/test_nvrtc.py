"""The headers under NVRTC, the compiler that CuPy runs. It has no standard headers."""

import ctypes as c
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from building import load_driver, skip
from headers import FOR_KERNELS, HERE, INCLUDE, including

DRAWS = including(*FOR_KERNELS, "draws.hpp")
FOLDERS = [f"-I{INCLUDE}", f"-I{HERE}"]
ITEMS = 64
COMPUTE_CAPABILITY = (75, 76)  # the driver's numbers for the attributes major and minor


def load_nvrtc(needs_gpu=False):
    for path in Path(os.environ["COURSE_CUDA_HOME"]).glob("lib*/**/libnvrtc.so.*"):
        if path.parent.name != "stubs":
            return c.CDLL(str(path))
    skip("this toolkit has no NVRTC", needs_gpu)


def compiled(nvrtc, source, *options):
    """The compiler's messages, and the machine code if the options name a real architecture."""
    program = c.c_void_p()
    assert nvrtc.nvrtcCreateProgram(c.byref(program), source.encode(), b"x.cu", 0, None, None) == 0
    words = [word.encode() for word in (*FOLDERS, *options)]
    status = nvrtc.nvrtcCompileProgram(program, len(words), (c.c_char_p * len(words))(*words))

    def get(what):
        size = c.c_size_t()
        getattr(nvrtc, f"nvrtcGet{what}Size")(program, c.byref(size))
        data = c.create_string_buffer(size.value + 1)
        getattr(nvrtc, f"nvrtcGet{what}")(program, data)
        return data

    messages, code = get("ProgramLog").value.decode(), get("CUBIN")
    nvrtc.nvrtcDestroyProgram(c.byref(program))
    return messages or (f"status {status}" if status else ""), code


class Compiles(unittest.TestCase):
    nvrtc = None

    def messages(self, source, *options):
        return compiled(self.nvrtc, source, *options)[0]

    def test_each_header_alone_needs_only_the_include_path(self):
        self.assertIn("gpurand/engine.hpp", FOR_KERNELS)
        for name in FOR_KERNELS:
            with self.subTest(name):
                self.assertEqual(self.messages(including(name)), "")

    def test_a_kernel_draws_from_every_distribution(self):
        self.assertEqual(self.messages(DRAWS), "")

    def test_a_standard_header_would_be_noticed(self):
        self.assertIn("cstdint", self.messages(including("cstdint")))


def digests_on_cpu():
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/draws.so"
        command = [os.environ["COURSE_CXX"], "-std=c++17", "-shared", "-fPIC", *FOLDERS]
        subprocess.run([*command, "-xc++", "-", "-o", path], input=DRAWS, text=True, check=True)
        library = c.CDLL(path)
    digests = (c.c_uint64 * (2 * ITEMS))()
    for item in range(ITEMS):
        library.digest_item(item, digests)
    return digests


class Runs(unittest.TestCase):
    nvrtc = driver = None

    def call(self, name, *arguments):
        self.assertEqual(getattr(self.driver, name)(*arguments), 0, name)

    def architecture(self, device):
        digits = [c.c_int(), c.c_int()]
        for digit, attribute in zip(digits, COMPUTE_CAPABILITY):
            self.call("cuDeviceGetAttribute", c.byref(digit), attribute, device)
        return f"sm_{digits[0].value}{digits[1].value}"

    def digests_on_gpu(self):
        device, context, module, kernel = c.c_int(), c.c_void_p(), c.c_void_p(), c.c_void_p()
        self.call("cuDeviceGet", c.byref(device), 0)
        self.call("cuDevicePrimaryCtxRetain", c.byref(context), device)
        self.call("cuCtxSetCurrent", context)
        # CuPy always asks for subnormals to be flushed.
        options = [f"--gpu-architecture={self.architecture(device)}", "--ftz=true"]
        messages, code = compiled(self.nvrtc, DRAWS, *options)
        self.assertEqual(messages, "")
        self.call("cuModuleLoadData", c.byref(module), code)
        self.call("cuModuleGetFunction", c.byref(kernel), module, b"digest_item")

        digests, out = (c.c_uint64 * (2 * ITEMS))(), c.c_uint64()
        size = c.c_size_t(c.sizeof(digests))
        self.call("cuMemAlloc_v2", c.byref(out), size)
        arguments = (c.c_void_p * 1)(c.addressof(out))
        self.call("cuLaunchKernel", kernel, 1, 1, 1, ITEMS, 1, 1, 0, None, arguments, None)
        self.call("cuMemcpyDtoH_v2", digests, out, size)
        return digests

    def test_the_kernel_gives_the_bits_of_the_cpu(self):
        expected = digests_on_cpu()[::2]
        self.assertEqual(len(set(expected)), ITEMS)
        self.assertEqual(self.digests_on_gpu()[::2], expected)


if __name__ == "__main__":
    on_gpu = "Runs" in sys.argv
    Runs.driver = load_driver() if on_gpu else None
    Compiles.nvrtc = Runs.nvrtc = load_nvrtc(on_gpu)
    unittest.main()
