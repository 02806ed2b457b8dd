"""From facts about a machine to its problems and their fixes. Nothing here looks at a machine."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

# The first driver of each major CUDA version. It runs machine code from every toolkit of that
# major version, but PTX only from toolkits no newer than itself.
FIRST_DRIVER = {12: 525, 13: 580}
CUDA_12_OLDEST_CARD = 50

DRIVER_MISMATCH = {"CUDA_ERROR_SYSTEM_DRIVER_MISMATCH", "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE"}
CARD_TAKEN = {"cudaErrorMemoryAllocation", "cudaErrorDevicesUnavailable"}
USE_CUDA_12 = "use CUDA 12: export COURSE_TOOLKIT=conda, and ./course gets it"


class Version(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"


class Card(NamedTuple):
    name: str
    architecture: int  # 86 for compute capability 8.6


class Problem(NamedTuple):
    name: str
    cause: str
    fix: str


@dataclass(frozen=True)
class Facts:
    compiler: str | None = None
    toolkit: Version | None = None  # None without an nvcc of version 12 or later
    known_architectures: tuple[int, ...] = ()  # those that nvcc can compile for
    driver: Version | None = None  # the newest CUDA that the driver knows; None without one
    driver_status: str | None = None  # of cuInit
    cards: tuple[Card, ...] = ()  # those that CUDA shows to this process
    card_in_machine: bool = False  # on the PCI bus or listed by nvidia-smi, hidden or not
    kernel: str | None = None  # what the probe printed; None if it wasn't built
    visible_devices: str | None = None  # CUDA_VISIBLE_DEVICES
    wsl: bool = False
    container: bool = False
    slurm: bool = False


def diagnose(facts: Facts) -> list[Problem]:
    """At most one problem with the tools, and the first that stands between CUDA and a card."""
    card = None if has_no_card(facts) else driver_problem(facts) or kernel_problem(facts)
    return [problem for problem in (tool_problem(facts), card) if problem]


def has_no_card(facts: Facts) -> bool:
    """Nothing hints at a card. That is no problem, because the practice GPU stands in."""
    if facts.cards or facts.card_in_machine:
        return False
    if facts.driver is None:
        return facts.driver_status not in DRIVER_MISMATCH
    return facts.driver_status == "CUDA_ERROR_NO_DEVICE" and facts.visible_devices is None


def way_to_a_card(facts: Facts) -> str:
    """For a machine that shows no card. WSL, a container or a cluster may still have one."""
    problem = driver_problem(facts)
    return problem.fix if problem else reveal_card(facts)


def tool_problem(facts: Facts) -> Problem | None:
    if facts.toolkit is None:
        package = " for WSL-Ubuntu, which has no driver in it" if facts.wsl else ""
        return Problem(
            "no toolkit",
            "There is no nvcc of version 12 or later on PATH, in CUDA_HOME or in /usr/local/cuda, "
            "or CUDACXX names something else.",
            "Run ./course run 01, which gets a private toolkit. "
            f"Or install the CUDA Toolkit{package}.",
        )
    if facts.compiler is None:
        return Problem("no compiler", "nvcc needs g++.", "Install it: sudo apt install g++")
    if facts.kernel is None:
        return Problem(
            "failed build",
            "The test kernel could not be built.",
            "Look up the first error above in docs/troubleshooting.md.",
        )
    return None


def install_driver(facts: Facts, which: str) -> str:
    if facts.wsl:
        return (
            f"Install NVIDIA's Windows driver ({which}) in Windows and run wsl --shutdown. "
            "WSL 2 uses that driver; install none inside it."
        )
    place = " on the container's host" if facts.container else ""
    return f"Install NVIDIA's Linux driver ({which}){place} and reboot."


def driver_problem(facts: Facts) -> Problem | None:
    if facts.driver_status == "CUDA_ERROR_STUB_LIBRARY":
        return Problem(
            "stub driver",
            "The libcuda that loads is the toolkit's stub, which is only for linking.",
            "Remove the folder named stubs from LD_LIBRARY_PATH.",
        )
    if facts.driver_status in DRIVER_MISMATCH:
        restart = "Run wsl --shutdown in Windows" if facts.wsl else "Reboot"
        return Problem(
            "driver mismatch",
            "libcuda and the running driver differ in version, as they do after an update.",
            f"{restart}. If that doesn't help, remove any compat folder from LD_LIBRARY_PATH.",
        )
    if facts.driver is None:
        return no_driver(facts)
    if facts.toolkit and facts.driver.major < facts.toolkit.major:
        return old_driver(facts, facts.toolkit, facts.driver)
    if facts.driver_status not in ("CUDA_SUCCESS", "CUDA_ERROR_NO_DEVICE"):
        if facts.visible_devices is None or facts.driver_status != "CUDA_ERROR_INVALID_DEVICE":
            return other_failure(facts, f"The driver fails to start with {facts.driver_status}.")
    return None if facts.cards else no_visible_card(facts)


def no_driver(facts: Facts) -> Problem:
    cause = "There is no NVIDIA driver: libcuda.so.1 does not load."
    if facts.container and facts.card_in_machine:
        cause = "The machine has an NVIDIA card, but this container was started without it."
        return Problem("hidden GPU", cause, reveal_card(facts))
    if facts.slurm and not facts.card_in_machine:
        return Problem("no driver", cause, reveal_card(facts))
    fix = install_driver(facts, wanted_driver(facts.toolkit))
    if facts.container:
        fix += f" {reveal_card(facts)}"
    return Problem("no driver", cause, fix)


def wanted_driver(toolkit: Version | None) -> str:
    first = FIRST_DRIVER.get(toolkit.major if toolkit else 12)
    return f"{first} or later" if first else "the latest"


def old_driver(facts: Facts, toolkit: Version, driver: Version) -> Problem:
    fix = install_driver(facts, wanted_driver(toolkit))
    if driver.major >= 12:
        fix += f" Or keep the driver and {USE_CUDA_12}."
    cause = f"The driver knows CUDA up to {driver}, and the toolkit is {toolkit}."
    return Problem("old driver", cause, fix)


def reveal_card(facts: Facts) -> str:
    if facts.slurm:
        return "Ask for a GPU in your job: srun --gpus=1 ./course doctor"
    if facts.container:
        return "Start the container with docker run --gpus all, or apptainer run --nv."
    if facts.wsl:
        return "Check that nvidia-smi works in Windows, then run wsl --update and wsl --shutdown."
    return "Run nvidia-smi, and check that you may read and write /dev/nvidia*."


def no_visible_card(facts: Facts) -> Problem:
    if facts.visible_devices is not None:
        cause = f"CUDA_VISIBLE_DEVICES is '{facts.visible_devices}', which names no card."
        # A scheduler sets it to keep a job off other people's cards.
        fix = reveal_card(facts) if facts.slurm else "Run: unset CUDA_VISIBLE_DEVICES"
        return Problem("hidden GPU", cause, fix)
    return Problem("hidden GPU", "The driver shows this process no card.", reveal_card(facts))


def kernel_problem(facts: Facts) -> Problem | None:
    if facts.toolkit is None or facts.kernel in (None, "cudaSuccess"):
        return None
    card = facts.cards[0]  # the one that the course uses
    if facts.kernel == "cudaErrorNoKernelImageForDevice":
        return wrong_architecture(facts, card)
    if facts.kernel == "cudaErrorUnsupportedPtxVersion":
        return new_ptx(facts, facts.toolkit, card)
    if facts.kernel in ("cudaErrorInsufficientDriver", "cudaErrorCallRequiresNewerDriver"):
        cause = f"The runtime of CUDA {facts.toolkit} refuses this driver."
        return Problem("old driver", cause, install_driver(facts, "the latest"))
    if facts.kernel in CARD_TAKEN:
        return Problem(
            "busy GPU",
            f"The {card.name} is full, or reserved by another process.",
            "nvidia-smi lists its users. Wait, or choose another card with CUDA_VISIBLE_DEVICES.",
        )
    return other_failure(facts, f"The test kernel fails with {facts.kernel}.")


def wrong_architecture(facts: Facts, card: Card) -> Problem:
    cause = f"The build has no code for the {card.name} (sm_{card.architecture})."
    if card.architecture in facts.known_architectures:
        fix = f"Run: export CUDAARCHS={card.architecture}-real"
    elif any(known < card.architecture for known in facts.known_architectures):
        fix = (
            "Run: unset CUDAARCHS. The build then has PTX, which the driver compiles for the card."
        )
    elif card.architecture >= CUDA_12_OLDEST_CARD:
        fix = f"CUDA {facts.toolkit} has dropped this card, so {USE_CUDA_12}."
    else:
        fix = "CUDA 12 and later have dropped this card. Use a newer one, or the practice GPU."
    return Problem("wrong architecture", cause, fix)


def new_ptx(facts: Facts, toolkit: Version, card: Card) -> Problem:
    cause = (
        f"The build has only PTX for the {card.name}, and a driver for CUDA {facts.driver} "
        f"cannot compile PTX from CUDA {toolkit}."
    )
    fix = install_driver(facts, f"one for CUDA {toolkit}")
    if card.architecture in facts.known_architectures:
        fix = f"Build machine code: export CUDAARCHS={card.architecture}-real. Or: {fix}"
    return Problem("PTX too new", cause, fix)


def other_failure(facts: Facts, cause: str) -> Problem:
    restart = "run wsl --shutdown in Windows" if facts.wsl else "reboot"
    return Problem("GPU failure", cause, f"See what nvidia-smi says, then {restart}.")
