"""Real processes fill a DTensor, and PyTorch puts their shards together."""

import numpy as np
import pytest
from cases import assert_same

import gpurand

torch = pytest.importorskip("torch", reason="needs PyTorch")

from torch import distributed  # noqa: E402
from torch.distributed.fsdp import fully_shard  # noqa: E402
from torch.distributed.tensor import (  # noqa: E402
    DeviceMesh,
    DTensor,
    Partial,
    Replicate,
    Shard,
    distribute_tensor,
    init_device_mesh,
)
from torch.distributed.tensor.parallel import ColwiseParallel, parallelize_module  # noqa: E402

MEANS = np.arange(7.0)[:, None]
FILLS = [  # a shape, and a call
    ((8, 6), lambda g, out: g.normal(out=out)),
    ((7, 5), lambda g, out: g.normal(MEANS, [1, 2, 3, 4, 5], out=out)),
    ((7, 5), lambda g, out: g.exponential(torch.tensor(MEANS, device=out.device), out=out)),
    ((1, 1), lambda g, out: g.random(out=out)),  # which leaves some processes nothing
    ((3, 5, 4), lambda g, out: g.truncated_normal(0, 1, -2, 2, out=out)),
    ((7, 5), lambda g, out: g.permutation(np.arange(35, dtype="f4").reshape(7, 5), out=out)),
    ((7, 5), lambda g, out: gpurand.sobol(7, 5, out=out)),
]


def check_fills(mesh, placements, device):
    """PyTorch cuts the expected whole on the CPU, since several processes share one card here."""
    g, alone = gpurand.Generator(5), gpurand.Generator(5)
    on_device = DeviceMesh(device, mesh.mesh, _init_backend=False) if device != "cpu" else mesh
    for shape, fill in FILLS:
        whole = fill(alone, torch.empty(shape))
        expected = distribute_tensor(whole, mesh, placements)
        local = torch.zeros_like(expected.to_local(), device=device)
        out = DTensor(
            local, type(expected._spec)(on_device, *spec_of(expected)), requires_grad=False
        )
        assert fill(g, out) is out and g.next_stream == alone.next_stream
        assert torch.equal(local.cpu(), expected.to_local())
        if device == "cpu" and mesh.get_coordinate() is not None:
            assert torch.equal(out.full_tensor(), whole)


def spec_of(tensor):
    return tensor.placements, tensor._spec.tensor_meta


def in_two(device):
    line = init_device_mesh("cpu", (2,))
    for placement in (Shard(0), Shard(1), Replicate()):
        check_fills(line, [placement], device)
    for mesh in (init_device_mesh("cpu", (1, 2)), DeviceMesh("cpu", [[0], [1]])):
        for placements in ([Shard(0), Shard(1)], [Shard(1), Shard(0)], [Replicate(), Shard(1)]):
            check_fills(mesh, placements, device)
    check_fills(DeviceMesh("cpu", [1]), [Shard(0)], device)

    g, out = gpurand.Generator(5), distribute_tensor(torch.zeros(4, 4), line, [Shard(0)])
    for words, bad_call in [
        ("Partial", lambda: g.random(out=DTensor.from_local(torch.zeros(4), line, [Partial()]))),
        ("own shard", lambda: gpurand.Position(5).shard((9, 9), (0, 0)).random(out=out)),
        ("out has shape", lambda: g.random((2, 4), out=out)),
        ("broadcast", lambda: g.normal(np.zeros((2, 4)), out=out)),
        ("gradient", lambda: g.random(out=out.clone().requires_grad_())),
        ("element 3", lambda: g.normal(0, [[1], [1], [1], [-1]], out=out)),
        ("DTensor", lambda: g.normal(out)),
        ("DTensor", lambda: g.normal(out, out=out)),
        ("DTensor", lambda: g.shuffle(out)),
    ]:
        with pytest.raises((TypeError, ValueError), match=words):
            bad_call()
    assert g.next_stream == 0 and not out.to_local().any()


def in_four(device):
    """Both dimensions of a mesh may cut one axis, and FSDP cuts in the opposite order."""
    mesh = init_device_mesh("cpu", (2, 2), mesh_dim_names=("data", "tensor"))
    for placements in ([Shard(0), Shard(1)], [Shard(0), Shard(0)]):
        check_fills(mesh, placements, device)
    layer = parallelize_module(torch.nn.Linear(3, 8), mesh["tensor"], ColwiseParallel())
    weight = fully_shard(layer, mesh=mesh["data"]).weight
    with torch.no_grad():
        gpurand.Position(5).normal(out=weight)
        whole = weight.full_tensor().numpy()
    assert_same(whole, gpurand.Position(5).normal(size=(8, 3), dtype="float32"))


def run(rank, processes, folder, check, device):
    distributed.init_process_group(
        "gloo", f"file://{folder}/group", rank=rank, world_size=processes
    )
    check(device)
    distributed.barrier()
    distributed.destroy_process_group()


def test_two_processes_make_the_same_whole_for_any_mesh_and_axis(device, tmp_path):
    torch.multiprocessing.spawn(run, (2, tmp_path, in_two, device), nprocs=2)


def test_four_processes_do_too_with_fsdp_over_tensor_parallelism(tmp_path):
    torch.multiprocessing.spawn(run, (4, tmp_path, in_four, "cpu"), nprocs=4)
