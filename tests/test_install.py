"""Which PyTorch the installer asks for, with pip's replies played back."""

import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TESTED = (ROOT / "constraints.txt").read_text().strip().partition("==")[2]
USUAL = f"99.0.0, {TESTED}, 2.0.0"


@pytest.mark.parametrize(
    ("platform", "configured", "pytorchs", "asked", "from_pytorch"),
    [
        ("linux", f"99.0.0+cpu, {TESTED}+cpu, {USUAL}", None, [f"torch=={TESTED}+cpu"], []),
        ("linux", f"2.9.1+cpu, 2.10.0+cpu, {USUAL}", None, ["torch==2.10.0+cpu"], []),
        ("linux", f"2.1.0+cpu, {USUAL}", f"{TESTED}+cpu", [], [f"torch=={TESTED}+cpu"]),
        ("linux", USUAL, "", [f"torch=={TESTED}"], []),
        ("win32", USUAL, None, [f"torch=={TESTED}"], []),
        ("darwin", "99.1.0, 99.0.0", None, ["torch==99.1.0"], []),
    ],
)
def test_the_lightest_build_within_reach(
    monkeypatch, platform, configured, pytorchs, asked, from_pytorch
):
    """``pytorchs`` is what its own index lists, or None where that mustn't be asked."""
    light_torch, installed = runpy.run_path(str(ROOT / "install.py"))["light_torch"], []

    def pip_output(*arguments):
        listed = pytorchs if "--index-url" in arguments else configured
        assert listed is not None
        return f"torch (1)\nAvailable versions: {listed}\n" if arguments[0] == "index" else ""

    def pip(*arguments):
        installed.append(arguments[-1])
        return True

    monkeypatch.setattr(sys, "platform", platform)
    light_torch.__globals__.update(pip_output=pip_output, pip=pip)
    assert (light_torch(), installed) == (asked, from_pytorch)
