"""The kept pictures are the dump's real words, and show what their titles say."""

import os
import unittest
from pathlib import Path

from samples import needs_matplotlib

# isort: split
from seeding import PICTURES, SIDE, WHITE, greys

DUMP = Path(os.environ["COURSE_BUILD"], "bin/gpurand_dump")


class Pictures(unittest.TestCase):
    @needs_matplotlib
    def test_each_picture_equals_the_dump(self):
        from matplotlib.image import imread

        for picture in PICTURES:
            kept = (imread(str(picture.path))[:, :, 0] * WHITE).round().astype(int).tolist()
            self.assertTrue(kept == greys(DUMP, picture), f"run seeding.py for {picture.source}")

    def test_the_broken_pictures_and_no_others_have_a_pattern(self):
        for picture in PICTURES:
            bits = greys(DUMP, picture)[-SIDE:]
            same = [a == b for up, down in zip(bits, bits[1:]) for a, b in zip(up, down)]
            patterned = abs(sum(same) / len(same) - 0.5) > 0.03  # six standard errors
            self.assertEqual(patterned, picture.title.startswith("Broken"), picture.source)


if __name__ == "__main__":
    unittest.main()
