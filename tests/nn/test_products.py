import pytest
import torch

from quizmind.nn.products import dot_products


@pytest.mark.parametrize("height", [0, 3, 256, 700])
def test_products_in_blocks_equal_plain_ones(height):
    rng = torch.Generator().manual_seed(height)
    inputs = [torch.randn(rows, 7, generator=rng, requires_grad=True) for rows in (height, 5)]
    pull = torch.randn(height, 5, generator=rng)
    fast, plain = dot_products(*inputs), inputs[0] @ inputs[1].T
    torch.testing.assert_close(fast, plain)
    torch.testing.assert_close(
        *(torch.autograd.grad(each, inputs, pull) for each in (fast, plain)), atol=1e-4, rtol=1e-4
    )
