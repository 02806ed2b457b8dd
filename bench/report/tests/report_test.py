"""make_report.py as its users run it."""

import base64
import os
import unittest
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from matplotlib.image import imread
from samples import FORMAT_1, REPORT, InScratchFolder, document

# isort: split
from files import replace_file
from results import read_run
from seeding.pictures import PICTURES, WHITE, greys

EARLIER = b"an earlier report"


class Page(HTMLParser):
    """What a browser would find in a report."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), [], []
        self.feed(html)
        self.text = "|".join(self.texts)
        self.addresses = [value for name, value in self.attributes if name in ("src", "href")]
        self.pictures = [each for each in self.addresses if each.startswith("data:image/png")]
        self.charts = [
            "|".join(ElementTree.fromstring(base64.b64decode(each.split(",")[1])).itertext())
            for each in self.addresses
            if each.startswith("data:image/svg+xml")
        ]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


class Reports(InScratchFolder):
    def setUp(self):
        super().setUp()
        self.out = self.write("report.html", EARLIER)
        (self.folder / "recorded").mkdir()

    def make(self, *arguments, **options):
        script = REPORT / "make_report.py"
        return self.python(script, "--recorded", "recorded", *arguments, **options)

    def page(self, *arguments, **options):
        done = self.make(*arguments, **options)
        self.printed, self.messages = done.stdout, done.stderr
        return Page(self.out.read_text(encoding="utf-8"))


class Contents(Reports):
    def test_a_format_1_file_opens_with_the_same_numbers(self):
        run = read_run(FORMAT_1)
        self.assertEqual(
            (run.card, run.cpu, run.driver, run.toolkit, run.date, run.quick, len(run.rows)),
            ("NVIDIA H200", "Intel(R) Xeon(R) Processor", "13.0", "13.0", "2026-12-25", False, 19),
        )
        row = run.rows["uniform_f32/curand_philox_dynamic/268435456"]
        self.assertAlmostEqual(row.seconds, 275.9313583374023e-6, places=15)
        self.assertEqual(
            (row.rate, row.spread, row.setup_seconds, row.state_bytes, row.fits_l2),
            (972834177374.5176, 0.008124246404726532, 6.49e-05, 6290000, False),
        )
        self.assertTrue(run.rows["uniform_f32/philox/10000"].fits_l2)
        self.assertIn("CPU busy", run.rows["uniform_f32/cpu_philox/268435456"].why_skipped)
        self.assertIsNone(run.find("uniform_f32", "cpu_philox", 2**28))
        saved_on_windows = FORMAT_1.read_text().replace("\n", "\r\n").encode("utf-16")
        self.assertEqual(read_run(self.write("a.json", saved_on_windows)).rows, run.rows)

    def test_without_matplotlib_only_the_charts_are_left_out(self):
        page = self.page(FORMAT_1, packages=False)
        self.assertRegex(self.messages, r"\A.*matplotlib.*\n\Z")
        self.assertEqual((len(page.charts), len(page.pictures)), (0, 5))
        self.assertIn("1.14× curand_philox_dynamic", self.printed)
        self.assertIn("philox|1,105 G/s at 2²⁸, 1.14× curand_philox_dynamic", page.text)
        self.assertIn("dynamic/268435456|276 µs|973 G/s|83.7%|64.9 µs|6.29 MB|0.8%", page.text)

    def test_a_run_without_a_gpu_stands_beside_the_recorded_cards(self):
        self.write("recorded/h200.json", FORMAT_1.read_bytes())
        rates = {"uniform_f32/cpu_philox/10": 7}
        own = self.write("a.json", document(rates, card="", gpu_problem="no NVIDIA driver"))
        page = self.page(own, packages=False)
        self.assertIn("Your run|none: no NVIDIA driver", page.text)
        self.assertIn("cpu_philox|10|7.00 /s|1,105 G/s", page.text)

    def test_the_charts_show_the_figures_and_the_page_needs_no_other_file(self):
        page = self.page(FORMAT_1)
        self.assertEqual(self.messages, "")
        for text in ("memory limit", "1,105 G/s", "209 µs", "197 kB", "76.0 µs", "2,229 G/s (L2)"):
            self.assertTrue(any(text in chart for chart in page.charts), text)
        self.assertIn("no state at all: this library", page.charts[0])
        self.assertTrue(all(each.startswith(("data:", "#")) for each in page.addresses))
        self.assertFalse(page.tags & {"script", "link"})

    def test_text_from_a_file_stays_text(self):
        odd = '_<b>"$\\bad{$&amp;'
        rates = {f"uniform_f32/{odd}/10": 5, f"{odd}/m/10": 5, "pi/a\0\ud800\n乱数/10": 5}
        fields = dict.fromkeys(("card", "cpu", "driver", "toolkit", "date", "frameworks"), odd)
        page = self.page(self.write("<b>.json", document(rates, **fields)))
        self.assertEqual(self.messages, "")
        self.assertNotIn("b", page.tags)
        self.assertIn(f"Your run|{odd}|{odd}|", page.text)
        self.assertIn(("alt", f"Values a second against size. Your run: {odd}"), page.attributes)
        self.assertEqual(sum(odd in chart for chart in page.charts), 2)  # a legend and a bar
        self.assertTrue(any("乱数" in chart for chart in page.charts))


class Refusals(Reports):
    def refuse(self, pattern, *arguments):
        before = sorted(self.folder.iterdir())
        self.assertRegex(self.make(*arguments, status=2).stderr, rf"\Areport: .*{pattern}.*\n\Z")
        self.assertEqual(self.out.read_bytes(), EARLIER)
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_a_bad_file_is_named_in_one_line_and_the_old_report_stays(self):
        for cause, contents in [
            ("cut short", FORMAT_1.read_bytes()[:3000]),
            ("not JSON", b"\x89PNG\r\n\x1a\n\xff"),
            ("not a results file", {"context": {"host_name": "another benchmark"}}),
            ("format '2' needs a newer", document({"w/m/10": 5}, gpurand_format="2")),
            ("real_time of w/m/10", document({"w/m/10": 1e30})),
            ("two rows named w/m/10", document({"w/m/10": 5, "w/m/10/again": 6})),
        ]:
            with self.subTest(cause):
                self.refuse(f"bad.json.*{cause}", FORMAT_1, self.write("bad.json", contents))

    def test_results_are_never_overwritten_by_a_report(self):
        for name, given in (("a.json", FORMAT_1), ("a.txt", "a.txt")):
            path = self.write(name, FORMAT_1.read_bytes())
            self.refuse(name, "--out", name, given)
            self.assertEqual(path.read_bytes(), FORMAT_1.read_bytes())

    def test_a_replaced_file_keeps_its_mode(self):
        for mode in (0o600, 0o664):
            self.out.chmod(mode)
            replace_file(self.out, "new")
            self.assertEqual((self.out.read_text(), self.out.stat().st_mode & 0o777), ("new", mode))

    def test_an_interrupted_write_leaves_the_old_report_and_no_draft(self):
        with mock.patch("os.fsync", side_effect=KeyboardInterrupt):
            self.assertRaises(KeyboardInterrupt, replace_file, self.out, "half")
        self.assertEqual(list(self.folder.glob("report*")), [self.out])
        self.assertEqual(self.out.read_bytes(), EARLIER)


class Seeding(unittest.TestCase):
    def test_each_picture_equals_the_dump(self):
        dump = Path(os.environ["COURSE_BUILD"], "bin/gpurand_dump")
        for picture in PICTURES:
            kept = (imread(str(picture.path))[:, :, 0] * WHITE).round().astype(int).tolist()
            self.assertTrue(kept == greys(dump, picture), f"run pictures.py for {picture.source}")


if __name__ == "__main__":
    unittest.main()
