"""The training of a model of GPT-2 small's shape, with random weights and a choice of dropout."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from rivals.workloads import BATCH, SEED

torch: Any = import_module("torch")
nn = torch.nn

LAYERS, WIDTH, HEADS, VOCABULARY, CONTEXT, RATE = 12, 768, 12, 50257, 1024, 0.1


def new_block(dropout: Any) -> Any:
    widened = nn.Linear(WIDTH, 4 * WIDTH), nn.GELU("tanh"), nn.Linear(4 * WIDTH, WIDTH)
    parts = {
        "before_attention": nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH)),
        "after_attention": nn.Sequential(nn.Linear(WIDTH, WIDTH), dropout(RATE)),
        "perceptron": nn.Sequential(nn.LayerNorm(WIDTH), *widened, dropout(RATE)),
    }
    return nn.ModuleDict(parts)


class Training:
    """Each instance starts from the same weights, and learns the same batch over and over."""

    def __init__(self, dropout: Any, device: str):
        torch.manual_seed(SEED)
        with torch.device(device):
            self.words, self.places = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(CONTEXT, WIDTH)
            self.blocks = [new_block(dropout) for _ in range(LAYERS)]
            self.dropout, self.norm = dropout(RATE), nn.LayerNorm(WIDTH)
            self.tokens, self.targets = torch.randint(VOCABULARY, (2, *BATCH))
        for embedding in self.words, self.places:
            nn.init.normal_(embedding.weight, std=0.02)  # as GPT-2's
        model = nn.ModuleList([self.words, self.places, *self.blocks, self.norm])
        self.optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4, fused=True)

    def loss(self) -> Any:
        with torch.autocast(self.tokens.device.type, torch.bfloat16):
            x = self.dropout(self.words(self.tokens) + self.places.weight[: self.tokens.shape[1]])
            for block in self.blocks:
                heads = block.before_attention(x).unflatten(2, (3, HEADS, -1))
                query, key, value = heads.permute(2, 0, 3, 1, 4)
                seen = nn.functional.scaled_dot_product_attention(query, key, value, is_causal=True)
                x = x + block.after_attention(seen.transpose(1, 2).flatten(2))
                x = x + block.perceptron(x)
            logits = nn.functional.linear(self.norm(x), self.words.weight)
            return nn.functional.cross_entropy(logits.flatten(0, 1), self.targets.flatten())

    def step(self) -> Any:
        loss = self.loss()
        loss.backward()
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.detach()
