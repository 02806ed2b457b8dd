"""update_docs.py, on a scratch project and on this one."""

import json
import shutil
import unittest
from xml.etree import ElementTree

from samples import FORMAT_1, LARGE, REPORT, InScratchFolder, document, needs_matplotlib

DISCARD, LEAPFROG = (f"uniform_f32/thrust_{name}/{LARGE}" for name in ("discard", "leapfrog"))


def block(*rows):
    return f"<!-- results: {' '.join(rows)} -->\n<!-- /results -->\n"


def kind(opening):
    return f"<!-- {opening} -->\n<!-- /{opening.partition(':')[0]} -->\n"


def chart(*bars):
    return "\n".join(["<!-- chart: speeds.svg", "Fills", *bars, "-->", "<!-- /chart -->", ""])


class Recorded(InScratchFolder):
    def test_the_tables_and_the_chart_are_those_of_the_recorded_runs(self):
        self.python(REPORT / "update_docs.py", "--check")


class Updating(InScratchFolder):
    def setUp(self):
        super().setUp()
        shutil.copytree(REPORT, self.folder / "bench/report")
        self.write(
            "common/tools/pages/pages.py",
            (REPORT / "../../common/tools/pages/pages.py").read_bytes(),
        )
        self.write("bench/results/h200.json", FORMAT_1.read_bytes())

    def update(self, *arguments, packages=False, status=0):
        script = "bench/report/update_docs.py"
        return self.python(script, *arguments, packages=packages, status=status).stderr

    def filled(self, text):
        page = self.write("lesson/README.md", text.encode())
        self.update()
        return page.read_text(encoding="utf-8")

    def test_a_block_gets_its_rows_as_multiples_of_the_first(self):
        self.write("bench/results/small.json", document({DISCARD: 1e9}))
        expected = f"""before
<!-- results: {DISCARD} {LEAPFROG} -->

| uniform_f32, n = 2²⁸ | H200: time | rate | × first | SMALL: time | rate | × first |
|---|--:|--:|--:|--:|--:|--:|
| `thrust_discard` | 18.6 ms | 14.5 G/s | 1.00× | 268 ms | 1.00 G/s | 1.00× |
| `thrust_leapfrog` | 265 µs | 1,013 G/s | 70.1× | – | – | – |

<!-- /results -->
after
"""
        self.assertEqual(self.filled(f"before\n{block(DISCARD, LEAPFROG)}after\n"), expected)
        self.assertEqual(self.filled(expected.replace("18.6", "1")), expected)

    def test_a_page_that_is_saved_while_the_charts_are_drawn_keeps_its_new_text(self):
        saves = "print('Mine', file=open('lesson/README.md', 'a'))\ndraw = str\n"
        for module in ("headline_chart", "page_chart_drawing"):
            self.write(f"bench/report/{module}.py", saves.encode())
        self.assertRegex(self.filled(block(DISCARD)), r"(?s)thrust_discard` \|.*Mine")

    def test_the_headline_has_its_score_and_says_what_is_not_recorded(self):
        text = self.filled(kind("headline"))
        self.assertIn("| uniform float | 1,105 G/s | `thrust_leapfrog` | 1.09×, win |", text)
        self.assertIn("| uniform float, sustained | not recorded |", text)
        self.assertRegex(text, r"H200: of \d jobs, the library wins \d, ties \d and loses \d")

    def test_rows_that_a_run_lacks_appear_once_they_are_recorded(self):
        page = "".join(map(kind, ("sustained", "shards", "numpy", "comparison: distributions")))
        self.assertEqual(self.filled(page).count("not recorded yet"), 3)
        rates = {
            f"uniform_f32/philox/{LARGE}": 100,
            f"uniform_f32_sustained/philox/{LARGE}": 90,
            f"uniform_f32/philox_index_1/{LARGE}": 85,
            f"gamma_f32/philox/{LARGE}": 3,
            "gamma_f32/cpu_philox/65536": 1,
        }
        rivals = {f"gamma_f32/cupy/{LARGE}": 2, "gamma_f32/cpu_numpy/65536": 2}
        self.write("bench/results/h200.json", document(rates))
        self.write("bench/results/h200-frameworks.json", document(rivals, frameworks="CuPy"))
        text = self.filled(page)
        self.assertIn("| `uniform_f32/philox` | 100 /s | 90.0 /s | 90.0% |", text)
        self.assertIn("| `uniform_f32/philox` | 85.0% | – |", text)
        self.assertIn("| gamma | 3.00 /s | `cupy` | 1.50×, win |", text)
        self.assertIn("| `gamma_f32/cpu_philox` | 1.00 /s | `cpu_numpy` | 0.50×, loss |", text)

    def test_the_verdict_is_replaced_although_it_is_fenced_and_the_prose_stays(self):
        text = self.filled(kind("verdict") + "Prose.\n")
        self.assertRegex(text, r"(?s)```text\nThe verdict on NVIDIA H200.*-->\nProse.\n\Z")
        self.assertEqual(self.filled(text.replace("H200", "old")), text)

    def test_an_example_in_a_fenced_block_is_left_alone(self):
        text = f"```markdown\n{block('a/b/1')}```\n"
        self.assertEqual(self.filled(text), text)

    def test_text_from_a_file_stays_text(self):
        self.write("bench/results/odd.json", document({DISCARD: 1}, card="a|<b>*c*"))
        self.assertIn(r"| a\|\<b\>\*c\* |", self.filled("<!-- cards -->\n<!-- /cards -->\n"))

    def test_a_bad_block_is_named_and_no_page_changes(self):
        good = self.write("a.md", block(DISCARD).encode())
        for cause, text in [
            ("pi/philx/10", block(DISCARD, "pi/philx/10")),
            ("cpu_philox", block(f"uniform_f32/cpu_philox/{LARGE}")),  # a skipped row
            ("names no row", block()),
            ("no comparison 'fils'", kind("comparison: fils")),
            ("pi/philx/10", chart("pi/philx/10 | a label")),
            ("a chart needs", chart(DISCARD)),
            ("has no <!-- /results -->", f"<!-- results: {DISCARD} -->\nProse.\n{block(DISCARD)}"),
        ]:
            self.write("b.md", text.encode())
            self.assertRegex(self.update(status=2), rf"\Adocs: b.md: .*{cause}.*\n\Z")
            self.assertEqual(good.read_text(), block(DISCARD))

    def test_a_stale_table_is_found(self):
        self.filled(block(DISCARD))
        self.assertNotIn("README", self.update("--check", status=1))  # there is no chart
        self.write("bench/results/h200.json", document({DISCARD: 1e9}))
        self.assertIn("lesson/README.md is stale", self.update("--check", status=1))

    @needs_matplotlib
    def test_a_page_gets_its_chart_with_alt_text_and_links(self):
        text = self.filled(chart(f"{DISCARD} | slow | a.md", f"{LEAPFROG} | quick"))
        self.assertIn("slow: 14.5 G/s; quick: 1,013 G/s.](speeds.svg)", text)
        self.assertIn("[slow](a.md)", text)
        self.assertIn("speeds.svg is stale", self.update("--check", status=1))
        self.update(packages=True)
        self.update("--check")
        texts = set(ElementTree.parse(self.folder / "lesson/speeds.svg").getroot().itertext())
        self.assertLessEqual({"Fills", "slow", "14.5 G/s", "1,013 G/s"}, texts)

    def test_a_profile_is_shown_for_each_value(self):
        rung = {"n": 1000, "nanoseconds": 2500, "instructions": 61_000, "dram_bytes": 4000}
        rung.update(compute_percent=88.6, memory_percent=12, dram_percent=7.2)
        self.write(
            "bench/profiles/h100.json", json.dumps({"card": "X", "rungs": {"a": rung}}).encode()
        )
        text = self.filled("<!-- profile: a -->\n<!-- /profile -->\n")
        self.assertIn("| Duration | 2.50 µs |\n| Values a second | 400 M/s |", text)
        self.assertIn("| Compute (SM) Throughput | 89% |", text)
        self.assertIn("value | 61.0 |\n| DRAM bytes for each value | 4.00 |", text)
        self.write("b.md", b"<!-- profile: b -->\n<!-- /profile -->\n")
        self.assertIn("no recorded profile of 'b'", self.update(status=2))

    @needs_matplotlib
    def test_the_chart_repeats_exactly_and_goes_stale_with_its_figures(self):
        self.write("bench/results/odd.json", document({DISCARD: 1}, card="<b>$\\bad{$ & 'c'"))
        chart = self.folder / "docs/headline.svg"
        self.update(packages=True)
        first = chart.read_bytes()
        texts = set(ElementTree.fromstring(first).itertext())
        self.assertLessEqual({"1,105", "1,013", "1,162", "<b>$\\bad{$ & 'c'"}, texts)
        self.update(packages=True)
        self.assertEqual(chart.read_bytes(), first)
        self.update("--check")
        self.write("bench/results/h200.json", FORMAT_1.read_bytes().replace(b"1104615", b"1004615"))
        self.assertIn("headline.svg is stale", self.update("--check", status=1))


if __name__ == "__main__":
    unittest.main()
