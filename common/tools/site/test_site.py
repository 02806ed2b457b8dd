"""./course site, on the real course and on a tiny one. Skipped until that command has run once."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
SKIPPED = 77


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads, self.next = set(), [], [], None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        urls = [attributes[name] for name in ("href", "src") if name in attributes]
        (self.links if tag == "a" else self.loads).extend(urls)
        if "md-footer__link--next" in (attributes.get("class") or ""):
            self.next = attributes["href"]


def faults(site):
    """Links that lead nowhere or only work at a server's root, and loads from outside."""
    pages = {path: Page(path) for path in site.rglob("*.html")}
    found = []
    for path, page in pages.items():
        loads = [link for link in page.loads if not link.startswith("data:")]
        for link in loads + [link for link in page.links if not urlsplit(link).scheme]:
            url = urlsplit(link)
            target = Path(os.path.normpath(path.parent / unquote(url.path))) if url.path else path
            is_there = not url.netloc and site in target.parents and target.is_file()
            if not is_there or (url.fragment and unquote(url.fragment) not in pages[target].ids):
                found.append(f"{path.relative_to(site)}: {link}")
    for style in site.rglob("*.css"):
        found += re.findall(r"@import|url\(['\"]?(?:https?:)?//", style.read_text(encoding="utf-8"))
    return found


def reading_order(site):
    """The pages that a reader meets by pressing "next"."""
    path = site / "index.html"
    while True:
        yield str(path.relative_to(site))
        following = Page(path).next
        if not following:
            return
        path = (path.parent / unquote(following)).resolve()


def course_site(course, out, cwd):
    command = [course / "course", "site", "--out", out]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


class WholeCourse(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.site = Path(scratch.name).resolve() / "site"
        result = course_site(ROOT, cls.site, scratch.name)
        assert (result.returncode, result.stderr) == (0, ""), result.stderr

    def test_links_anchors_and_images_resolve_and_nothing_comes_from_outside(self):
        self.assertEqual(faults(self.site), [])

    def test_next_leads_through_every_lesson_exercise_and_doc(self):
        patterns = ("README.md", "0*/README.md", "0*/exercises/*/README.md", "docs/**/*.md")
        pages = [str(page.relative_to(ROOT)) for glob in patterns for page in ROOT.glob(glob)]
        wanted = {page.replace("README.md", "index.md")[:-2] + "html" for page in pages}
        self.assertEqual(wanted - set(reading_order(self.site)), set())

    def test_the_page_of_slides_opens_the_deck(self):
        self.assertIn("deck.html", Page(self.site / "docs/workshop/slides.html").links)
        deck = (self.site / "docs/workshop/deck.html").read_text(encoding="utf-8")
        self.assertGreater(deck.count("<section "), 50)

    @unittest.skipUnless(shutil.which("node"), "running the search needs Node.js")
    def test_search_finds_a_lesson_and_neither_source_files_nor_answers(self):
        for words, lesson in [("RANDU", "01_host_thrust"), ("curand_init", "04_curand_device")]:
            command = ["node", HERE / "search.js", self.site, words]
            found = subprocess.check_output(command, text=True, timeout=60)
            self.assertIn(f"{lesson}/index.html", found)
            self.assertNotRegex(found, r"\.(cu|cpp|hpp)\.html|workshop/(notes|slides)")


LESSON = """# 01. A <b> & c

## What's `a_b` — 2²⁴?

[file](a%20b.cu) [folder](more/) [hidden](../.ci/run) [notebook](n.ipynb) [here](#whats-a_b--2)

<!-- chart: a.svg
row | label
-->

![words](a.svg)

<!-- /chart -->

*A [caption](exercises/zebra).*

1. A step:
   - with a point

<details>
<summary>Hint 1</summary>

A **spoiler**.

</details>
"""


class TinyCourse(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name).resolve()
        self.course, self.site = self.home / "my course", self.home / "www/my site"
        no_pages = shutil.ignore_patterns("*.md")
        shutil.copytree(ROOT / "common/tools", self.course / "common/tools", ignore=no_pages)
        for name in ("course", "environment.yml"):
            shutil.copy(ROOT / name, self.course)
        for name, text in {
            "README.md": "# Home\n\n| Page |\n|---|\n| [Z](docs/z.md) |\n",
            "common/README.md": "# A page elsewhere\n",
            "docs/a.md": "# Linked from nowhere\n",
            "docs/z.md": "# Z\n",
            "docs/workshop/README.md": "# Workshop\n",
            ".ci/run": "true\n",
            "01_a/README.md": LESSON,
            "01_a/a b.cu": "__global__ void k();  // <script>\n```\n",
            "01_a/a.svg": "<svg/>",
            "01_a/n.ipynb": "{}",
            "01_a/more/deep.hpp": "int deep;\n",
            "01_a/exercises/CMakeLists.txt": "course_exercise(zebra)\ncourse_exercise(ant)\n",
            "01_a/exercises/ant/README.md": "# Ant\n",
            "01_a/exercises/zebra/README.md": "# Zebra\n",
        }.items():
            (self.course / name).parent.mkdir(parents=True, exist_ok=True)
            (self.course / name).write_text(text, encoding="utf-8")

    def build(self, status=0, out="www/my site/", cwd=None):
        result = course_site(self.course, out, cwd or self.home)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1 if status else 0, result.stderr)
        return result.stderr

    def read(self, name):
        return (self.site / name).read_text(encoding="utf-8")

    def snapshot(self):
        return {path: path.is_dir() or path.read_bytes() for path in self.site.parent.rglob("*")}

    def test_pages_look_as_on_github_and_come_in_the_courses_order(self):
        self.build()
        self.assertEqual(faults(self.site), [])
        exercises = [f"01_a/exercises/{name}/index.html" for name in ("zebra", "ant")]
        docs = ["docs/z.html", "common/index.html", "docs/a.html", "docs/workshop/index.html"]
        order = ["index.html", "01_a/index.html", *exercises, *docs]
        self.assertEqual(list(reading_order(self.site)), order)
        self.assertIn("A page elsewhere", self.read("index.html"))
        self.assertEqual(self.read("index.html").count("md-nav__item--nested"), 4)  # the sections

        lesson = self.read("01_a/index.html")
        self.assertIn('<figcaption>A <a href="exercises/zebra/index.html">caption', lesson)
        self.assertRegex(lesson, r"(?s)<details.*<strong>spoiler</strong>.*</details>")
        self.assertRegex(lesson, r"<li>A step:\s*<ul>")
        self.assertIn('href="n.ipynb" download', lesson)
        self.assertNotIn("row | label", lesson)
        self.assertNotIn("spoiler", self.read("search/search_index.json"))
        self.assertRegex(self.read("01_a/a b.cu.html"), r'class="k\w*">__global__.*&lt;script&gt;')
        self.assertIn("deep", self.read("01_a/more/deep.hpp.html"))

    def test_a_build_replaces_an_earlier_site_but_only_when_it_succeeds(self):
        self.build()
        before = self.snapshot()
        for link in ("gone.cu", "../../www"):
            (self.course / "docs/a.md").write_text(f"# A\n\n[a]({link})\n")
            self.assertIn(f"docs/a.md links to {link}", self.build(1))
            self.assertEqual(self.snapshot(), before)
        (self.course / "docs/a.md").unlink()
        self.build()
        self.assertFalse((self.site / "docs/a.html").exists())

        (self.site / "docs/mine.txt").write_text("mine")
        self.assertIn("docs/mine.txt", self.build(2))
        self.assertEqual(self.read("docs/mine.txt"), "mine")

    def test_a_file_that_arrives_during_the_build_survives(self):
        hooks = self.course / "common/tools/site/hooks.py"
        usual = hooks.read_text()
        self.build()
        for name in ("docs/mine.txt", "index.html"):
            arrival = f"open({str(self.site / name)!r}, 'w').write('mine')"
            hooks.write_text(f"{usual}\n{arrival}\n")  # the build loads this file
            self.assertIn(name, self.build(2))
            self.assertEqual(self.read(name), "mine")
            self.assertEqual(list(self.site.parent.iterdir()), [self.site])
            (self.site / name).unlink()

    def test_two_builds_into_one_folder_both_succeed(self):
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.build, [0, 0]))
        self.assertEqual(faults(self.site), [])
        self.assertEqual(list(self.site.parent.iterdir()), [self.site])

    def test_a_place_that_holds_anything_else_is_refused_and_kept(self):
        (self.site / "empty").mkdir(parents=True)
        (self.site / "index.html").write_text("mine")
        before = self.snapshot()
        self.assertIn("no part of an earlier site", self.build(2))
        self.assertIn("not a folder", self.build(2, "www/my site/index.html"))
        self.assertIn("cannot write", self.build(2, "www/my site/index.html/below"))
        self.assertIn("you are in it", self.build(2, ".", self.site / "empty"))
        self.assertIn("needs a folder", self.build(2, ""))
        self.assertEqual(self.snapshot(), before)

    def test_the_link_check_sees_each_kind_of_fault(self):
        self.site.mkdir(parents=True)
        links = ["gone.html", "#gone", "/index.html"]
        page = "".join(f'<a href="{link}">' for link in [*links, "#top", "https://example.com"])
        font = "https://example.com/font.css"
        (self.site / "index.html").write_text(f'<link id="top" href="{font}">{page}')
        self.assertEqual(faults(self.site), [f"index.html: {link}" for link in [font, *links]])


if __name__ == "__main__":
    if not (CACHE / "gpurand/site/course-packages").exists():
        print("skipped: the site's generator is missing; ./course site gets it")
        sys.exit(SKIPPED)
    unittest.main()
