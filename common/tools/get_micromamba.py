"""Installs conda-forge's micromamba in a folder: get_micromamba.py FOLDER"""

import asyncio
import sys

import rattler


async def install(folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["micromamba"], virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1]))
    except Exception as error:  # rattler's errors have no base of their own
        sys.exit(f"course: {error}")
