"""Redraws the pictures of the lessons and the exercises, and the front page's of seeding."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
from pathlib import Path

from figure_style import encoded, new_figure
from matplotlib.image import imread

ROOT = Path(__file__).resolve().parents[3]

# bench/report/seeding/pictures.py makes these bitmaps from the generators' words.
SEEDINGS = {
    "philox": "Correct",
    "control_xorwow_thread_seed": "cuRAND, with\na seed per thread",
    "control_minstd_thread_seed": "Thrust, with\na seed per thread",
    "control_same_stream": "The same seed\nin every launch",
}


def seeding() -> bytes:
    figure = new_figure(7.2, 2.15)
    for axes, (source, title) in zip(figure.subplots(1, len(SEEDINGS)), SEEDINGS.items()):
        bitmap = imread(ROOT / f"bench/report/seeding/{source}.png")
        axes.imshow(bitmap[: bitmap.shape[1]], interpolation="nearest")  # the upper square
        axes.set_title(title, color="C0" if source == "philox" else "C1", size=12)
        axes.set_axis_off()
    return encoded(figure, "png")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def draw_map(build: Path) -> None:
    """Of a stored wrong answer, for the exercises' page. Its check fails, and so has status 1."""
    run("cmake", "--build", build, "--target", "kernel_pool_answers")
    command = [build / "exercises/kernel_pool_answers", ROOT / "common/exercises/map.png"]
    (answers,) = ROOT.glob("0*/exercises/kernel_pool/grading/other_answers.txt")
    titles = re.findall(r"^(?:wrong|right): (.*)", answers.read_text("utf-8"), re.MULTILINE)
    chunks = {**os.environ, "COURSE_ANSWER": str(titles.index("a chunk for each thread"))}
    if subprocess.run(command, env=chunks, stdout=subprocess.DEVNULL, check=False).returncode != 1:
        raise SystemExit("could not draw the map of kernel_pool")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the whole course, built for the practice GPU")
    build = parser.parse_args().build
    if not (build / "practice_gpu.json").exists():  # a card's normals differ in their last digits
        parser.error(f"{build} is not the practice GPU's build, which draws alike on every machine")
    for lesson in sorted(ROOT.glob("0[1-9]_*")):
        run(build / "bin" / lesson.name, "--picture", lesson / "figures/application.png")
    for lab in sorted(page.parent for page in ROOT.glob("0*/exercises/*/picture.png")):
        run(build / f"exercises/{lab.name}_solution", lab / "picture.png")
    draw_map(build)
    (ROOT / "docs/figures/seeding.png").write_bytes(seeding())


if __name__ == "__main__":
    main()
