"""What real programs do around curand_kernel.h, and around the port's headers."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[3] / "include"
CXX = [os.environ["COURSE_CXX"], "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
TOOLKIT = ["-isystem", str(Path(os.environ["COURSE_CUDA_HOME"], "include"))]
NVCC = [os.environ["COURSE_NVCC"], "-ccbin", os.environ["COURSE_CXX"], "-x", "cu", "--cuda"]
NVCC += ["-Werror=all-warnings", "-Wno-deprecated-gpu-targets"]
STAND_IN = [f"-I{INCLUDE}/gpurand/curand"]

TAGS = """
struct curandStateXORWOW;
typedef struct curandStateXORWOW curandState;
struct Particle { struct curandStateMRG32k3a* a; struct curandStatePhilox4_32_10* b; };
"""
USES_TAGS = """
int which(curandState_t*) { return 0; }
int which(curandStateMRG32k3a_t*) { return 1; }
int which(curandStatePhilox4_32_10_t*) { return 2; }
struct Own : curandState {};
float curand_uniform(curandState* s, float low) { return low + curand_uniform(s); }
float draw(struct curandStateXORWOW* s, Particle p, Own* own) {
  curand_init(1, 2, 0, s);
  curand_init(1, 2, 0, p.a);
  curand_init(1, 2, 0, own);
  return curand_uniform(s, 1) + curand_normal(p.a) + curand_uniform4(p.b).w + curand_uniform(own);
}
"""
PARTS = "".join(
    f"#include <curand_{part}.h>\n"
    for part in (
        "kernel discrete discrete2 globals lognormal mtgp32 mtgp32_host mtgp32_kernel "
        "mtgp32dc_p_11213 normal philox4x32_x poisson uniform"
    ).split()
)
OWN_VECTORS = """
struct float4 { float x, y, z, w; };
typedef struct { double x, y; } double2;
"""
USES_VECTORS = """
float4 f(gpurand::state* s, double2& d) {
  d = curand_normal2_double(s);
  const float4 u = curand_uniform4(s);
  return u;
}
"""
PORT = "#include <gpurand/curand_port.hpp>\n"
NAMES = "#include <gpurand/curand_port_names.hpp>\n"
KERNEL_H = "#include <curand_kernel.h>\n"


def complaints(source, command):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "x.cpp").write_text(source)
        command = [*command, "-std=c++17", f"-I{INCLUDE}", "x.cpp"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.stderr if result.returncode != 0 else None


class Programs(unittest.TestCase):
    def test_the_stand_in_takes_tags_overloads_macros_and_the_parts_of_curands_header(self):
        source = "#define real float\n#define A 1\n#define N 2\n" + TAGS + PARTS + USES_TAGS
        source += """
        static_assert(GPURAND_CURAND);
        using namespace std;
        int size, data[4], ref[4];
        int own_names() { return size + data[0] + ref[0]; }
        real brought_along(curandStateSobol32_t* s) {
          skipahead<curandStateSobol32_t*>(A, s);
          const uint4 words = curand_Philox4x32_10(make_uint4(0, 0, 0, 0), make_uint2(0, 0));
          return sqrtf(_curand_uniform(words.x)) + (cudaDeviceSynchronize() == cudaSuccess);
        }"""
        for compiler in (CXX + TOOLKIT, NVCC):
            self.assertIsNone(complaints(source, compiler + STAND_IN))

    def test_the_stand_in_refuses_mtgp32_by_name(self):
        for compiler in (CXX + TOOLKIT, NVCC):
            said = complaints(PARTS + "curandStateMtgp32* states;", compiler + STAND_IN)
            self.assertIn("gpurand has no MTGP32 state", said.splitlines()[0])

    def test_the_ports_names_take_tags_and_leave_curands_header_empty(self):
        source = TAGS + NAMES + KERNEL_H + NAMES + USES_TAGS
        source += "static_assert(sizeof(curandState) == sizeof(gpurand::state));\n"
        self.assertIsNone(complaints(source, CXX + STAND_IN))
        for command in (CXX + TOOLKIT, NVCC, NVCC + STAND_IN):
            self.assertIsNone(complaints(source + PARTS + "curandGenerator_t generator;", command))
        self.assertIn("must come first", complaints(KERNEL_H + NAMES, CXX + TOOLKIT))

    def test_the_port_returns_a_programs_own_vectors_or_cudas(self):
        for vectors in (OWN_VECTORS, "#include <vector_types.h>\n"):
            self.assertIsNone(complaints(vectors + PORT + USES_VECTORS, CXX + TOOLKIT))
            self.assertIsNone(complaints(PORT + vectors + USES_VECTORS, CXX + TOOLKIT))

    def test_the_port_refuses_a_vector_of_another_shape(self):
        source = OWN_VECTORS + PORT + "double2 f(gpurand::state* s) { return curand_normal2(s); }"
        self.assertIn("convert", complaints(source, CXX))


if __name__ == "__main__":
    unittest.main()
