"""The pages agree with the code, and with each other."""

import re
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from pages import ROOT, all_pages
from refresh import fresh_text


def prose(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ +(.*)$", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if re.match(r"[a-z]+:", link):
            continue
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            broken.append(link)
    return broken


class Pages(unittest.TestCase):
    def test_every_quotation_is_fresh_and_every_link_leads_somewhere(self):
        self.assertIn(ROOT / "README.md", all_pages())
        for page in all_pages():
            with self.subTest(str(page)):
                self.assertEqual(broken_links(page), [])
                self.assertEqual(page.read_text("utf-8"), fresh_text(page), "run ./course docs")

    def test_a_stale_quotation_and_a_broken_link_are_found(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.cu").write_text("x;\n  // [part]\n  new();\n  // [/part]\n")
            page = Path(folder, "page.md")
            quote = "<!-- quote: a.cu#part -->\n```cpp\n{}();\n```\n"
            links = "# A `b`\n[a](a.cu) [b](b.cu) [c](#a-b) [d](#d)\n"
            page.write_text(links + quote.format("old"))
            self.assertEqual(fresh_text(page), links + quote.format("new"))
            self.assertEqual(broken_links(page), ["b.cu", "#d"])


if __name__ == "__main__":
    unittest.main()
