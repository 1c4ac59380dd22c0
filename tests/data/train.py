"""Twenty steps of training. Given a file's name, it saves PyTorch's own trace of them there."""
import sys

import torch
from torch import nn


def train():
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(512, 512), nn.ReLU(), nn.Linear(512, 10)).cuda()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(20):
        with torch.cuda.nvtx.range("step"):
            inputs = torch.randn(2048, 512).cuda()
            labels = torch.randint(10, (2048,)).cuda()
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(inputs), labels)
            loss.backward()
            optimizer.step()
            loss.item()


if len(sys.argv) > 1:
    with torch.profiler.profile() as profile:
        train()
    profile.export_chrome_trace(sys.argv[1])
else:
    train()
