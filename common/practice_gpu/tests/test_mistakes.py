"""The programs of mistakes/, on the practice GPU and under compute-sanitizer."""

import os
import re
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "mistakes"
ROOT = SOURCES.parents[2]
PROGRAMS = Path(os.environ["COURSE_BUILD"]) / "mistakes"
TOOLS = ("memcheck", "racecheck", "initcheck", "synccheck")

# The kind, a piece of the line that it must name, words that it must say, and those of
# compute-sanitizer's tools that see the mistake too.
MISTAKES = {
    "not_written_back": ("repeat", "curand_uniform", "store that back", ""),
    "constant_seed": ("repeat", "curand_normal", "give each launch subsequences", ""),
    "seed_as_offset": ("repeat", "curand_uniform", "with offsets 7 and 8", ""),
    "short_skip": ("repeat", "curand_uniform", "equals word 100 of thread 0", ""),
    "one_seed_for_layers": ("repeat", "curand_uniform", "layers, ranks or runs", ""),
    "one_seed_for_generators": ("repeat", "curandGenerateUniform", "has seed 1234", ""),
    "same_subsequence": ("repeat", "curand_uniform", "Thread 0 of block 1 repeats", ""),
    "state_by_value": ("repeat", "curand_normal", "never by value", ""),
    "thread_as_seed": ("seeding", "curand_init", "first of 999 instances", ""),
    "no_barrier": ("race", "= amount", "shared variable 'amount'", "racecheck"),
    "zeroed_in_kernel": ("race", "atomicAdd", "thread 0 of block 0, which writes", ""),
    "warp_in_step": ("race", "+ parts", "shared variable 'parts'", "racecheck"),
    "lost_update": ("race", "+= 1", "use atomicAdd", ""),
    "other_cuda_stream": ("race", "*= 2", "wait for curandGenerateUniform", ""),
    "no_wait": ("race", "printf", "wait for kernel answer", ""),
    "no_guard": ("bounds", "curand_init", "Thread 100 of block 0", "memcheck"),
    "no_shared_size": ("bounds", "tile[threadIdx.x] =", "dynamic shared memory", "memcheck"),
    "misaligned": ("bounds", "float4", "multiple of 16 bytes", "memcheck"),
    "after_free": ("bounds", "= 0", "have been freed", "memcheck"),
    "no_set_up": ("memory", "curand_uniform", "Nothing has been written", "initcheck"),
    "host_reads_device": ("memory", "printf", "are device memory", ""),
    "kernel_reads_host": ("memory", "*= 2", "the host's memory", "memcheck"),
    "swapped_copy": ("memory", "cudaMemcpy", "destination should be device memory", "memcheck"),
    "barrier_under_if": ("barrier", "__syncthreads", "thread 100 of block 0 has ended", ""),
    "wrong_mask": ("barrier", "__syncwarp(mask)", "leaves it out", "synccheck"),
    "swapped_launch": ("launch", "<<<", "Are the two numbers swapped?", "memcheck"),
}


def run(*command):
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Findings(unittest.TestCase):
    def test_each_program_has_one_finding_that_names_its_line(self):
        self.assertEqual({source.stem for source in SOURCES.iterdir()}, set(MISTAKES))
        for name, (kind, code, words, _) in MISTAKES.items():
            with self.subTest(name):
                result = run(PROGRAMS / name)
                self.assertEqual(result.returncode, 1)
                found = re.findall(r"^finding: (\w+) in .*, at (.*):(\d+)$", result.stderr, re.M)
                self.assertEqual([seen[0] for seen in found], [kind], result.stderr)
                _, file, line = found[0]
                self.assertIn(code, (ROOT / file).read_text().splitlines()[int(line) - 1])
                self.assertIn(words, " ".join(result.stderr.split()))

    def test_every_link_of_a_finding_leads_to_a_heading(self):
        table = (SOURCES.parent / "runtime/mistakes.cpp").read_text()
        links = re.findall(r'"(0\d_[\w/]+\.md)#?([\w-]*)"', table)
        self.assertGreater(len(links), 5)
        for page, anchor in links:
            self.assertIn(anchor, anchors(ROOT / page) | {""}, page)

    def test_the_page_shows_real_findings(self):
        page = (ROOT / "docs/practice-gpu.md").read_text()
        shown = re.findall(r"^finding: .* at [\w/]*mistakes/(\w+)\.cu.*\n((?:  .*\n)+)", page, re.M)
        self.assertGreaterEqual(len(shown), 7)
        for name, text in shown:
            printed = " ".join(run(PROGRAMS / name).stderr.split())
            self.assertIn(" ".join(text.split()), printed)


class Sanitizer(unittest.TestCase):
    def test_it_sees_the_same_kind_of_mistake_or_none(self):
        folder = Path(os.environ["COURSE_NVCC"]).resolve().parent
        program = shutil.which("compute-sanitizer", path=f"{os.environ['PATH']}:{folder}")
        if not program or run(PROGRAMS.parent / "bin/gpurand_probe").returncode != 0:
            self.skipTest("only a card runs compute-sanitizer")

        def opinion(name):
            # After a crash or a refused call, the other tools only repeat memcheck's complaint.
            seen = []
            for tool in TOOLS:
                output = run(program, "--tool", tool, PROGRAMS / name).stdout
                if re.search(r"SUMMARY: [1-9]", output) and "memcheck" not in seen:
                    seen.append(tool)
            return " ".join(seen)

        with ThreadPoolExecutor(min(8, os.cpu_count())) as pool:
            opinions = dict(zip(MISTAKES, pool.map(opinion, MISTAKES)))
        self.maxDiff = None
        self.assertEqual(opinions, {name: row[3] for name, row in MISTAKES.items()})


if __name__ == "__main__":
    unittest.main()
