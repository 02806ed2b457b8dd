"""The dump's words against known answers, and each way in which it ends."""

import os
import subprocess
import unittest
from array import array
from pathlib import Path

DUMP = Path(os.environ["COURSE_BUILD"], "bin/gpurand_dump")
CHUNK = 65536  # the dump makes this many draws at a time


def dump(*arguments):
    return subprocess.run([DUMP, *arguments], capture_output=True)


def words(method, count, *arguments):
    done = dump(method, f"--count={count}", *arguments)
    done.check_returncode()
    return list(array("I", done.stdout))


class Words(unittest.TestCase):
    def test_philox_is_stream_zero(self):
        # From Random123, and from the C++ standard's philox4x32.
        zero_block = [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
        self.assertEqual(words("philox", 4, "--seed=0"), zero_block)
        self.assertEqual(words("philox", 10000, "--seed=20111115")[-1], 1955073260)

    def test_minstd_gives_the_standards_value_under_each_name(self):
        for name in ("minstd", "thrust_leapfrog", "cpu_engine"):
            self.assertEqual(words(name, 10000, "--seed=1", "--unpacked")[-1], 399268537)

    def test_mtgp32_gives_its_authors_values(self):
        self.assertEqual(words("mtgp_tuned", 3, "--seed=123"), [203678779, 838130422, 959886227])

    def test_host_api_words_stay_in_fill_order_from_chunk_to_chunk(self):
        # Subsequence 0 writes four words of every 4 * 65536.
        host_api = words("curand_philox", 4 * 65536 + 4)
        self.assertEqual(host_api[:4] + host_api[-4:], words("philox", 8))
        # A turn of 192 blocks does not divide a chunk, and block 0 is also the lesson's block 0.
        host_api, lesson = words("curand_mtgp32", 3 * CHUNK), words("mtgp_shared", 3 * CHUNK)
        for turn in range(4):
            self.assertEqual(host_api[turn * 192 * 256 :][:256], lesson[turn * 200 * 256 :][:256])

    def test_states_take_turns_as_in_a_fill(self):
        first_words = words("state_per_element", 100)
        self.assertEqual(words("curand_xorwow", 100), first_words)
        self.assertEqual(words("state_local_copy", 100), first_words)
        self.assertEqual(words("state_pool", 400)[::4], first_words)

    def test_the_three_orders_of_a_generator_hold_the_same_words(self):
        for name in ("quick_engine", "jumping_state"):
            side_by_side = words(f"{name}_side_by_side", 2 * CHUNK)
            self.assertEqual(side_by_side[::1024], words(name, 2 * CHUNK // 1024))
            self.assertEqual(side_by_side[:1024], words(f"{name}_first_words", 1024))

    def test_packing_keeps_every_bit_of_31_bit_draws(self):
        count = CHUNK + 1000
        for method in ("minstd", "cpu_rand"):
            drawn = "".join(f"{word:031b}" for word in words(method, 2 * count, "--unpacked"))
            packed = "".join(f"{word:032b}" for word in words(method, count))
            self.assertTrue(packed == drawn[: 32 * count], method)

    def test_each_listed_source_gives_words_of_its_width_that_depend_on_the_seed(self):
        listed = [line.split("\t") for line in dump("--list").stdout.decode().splitlines()]
        self.assertEqual({kind for _, kind, _, _ in listed}, {"method", "control"})
        for name, kind, bits, _ in listed:
            self.assertEqual(kind == "control", name.startswith("control_"))
            if name == "curand_mt19937":  # each start takes over five seconds
                continue
            first = words(name, 50000, "--unpacked")
            self.assertEqual((len(first), max(first).bit_length()), (50000, int(bits)), name)
            self.assertNotEqual(first[:8], words(name, 8, "--unpacked", "--seed=99"), name)


class Endings(unittest.TestCase):
    def test_a_closed_pipe_ends_it_quietly(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([DUMP, "philox"], **pipes) as run:
            run.stdout.read(100)
            run.stdout.close()
            self.assertEqual((run.stderr.read(), run.wait()), (b"", 0))

    def test_it_stops_at_the_end_of_a_period_and_says_so(self):
        command = [DUMP, "control_randu", "--seed=1", "--unpacked"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            size, last = 0, b""
            while piece := run.stdout.read(1 << 20):
                size, last = size + len(piece), piece[-4:]
            self.assertIn(b"period of 536,870,912 draws", run.stderr.read())
        # The last word of a whole period is the seed.
        self.assertEqual((run.returncode, size, array("I", last)[0]), (0, 4 * 2**29, 1))

    def test_bad_input_gets_one_line_and_no_words(self):
        for arguments in (
            [],
            ["mersenne"],
            ["philox", "--count=-1"],
            ["curand_mrg32k3a", "--seed=0xAAAAAAAA55555555", "--count=1"],
            ["state_pool_mrg32k3a", "--seed=0xAAAAAAAA55555555", "--count=1"],
        ):
            done = dump(*arguments)
            seen = (done.returncode, done.stdout, done.stderr.count(b"\n"))
            self.assertEqual(seen, (2, b"", 1), arguments)


if __name__ == "__main__":
    unittest.main()
