"""A PyTorch loader whose workers draw other numbers in every epoch, and follow the seed."""

# [loader]
import torch
from torch.utils.data import DataLoader, Dataset, get_worker_info

import gpurand


class Noise(Dataset[float]):
    def __init__(self) -> None:
        self.random = gpurand.Generator(1234)  # serves a loader without workers

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> float:
        return float(self.random.normal())


def seed_worker(number: int) -> None:
    worker = get_worker_info()
    worker.dataset.random = gpurand.Generator(worker.seed)


if __name__ == "__main__":
    torch.manual_seed(0)
    loader = DataLoader(Noise(), num_workers=2, worker_init_fn=seed_worker)
    for _epoch in range(2):
        print(*(batch.item() for batch in loader))
# [/loader]
