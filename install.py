"""Install quizmind into .venv, with PyTorch's CPU build. This works on Linux, macOS and Windows.

On Linux, PyPI's PyTorch brings some 3 GB of CUDA libraries. So this takes a CPU build that pip can
already see, or else the one on PyTorch's own index, and PyPI's only if it can get neither.
"""

# No annotations or newer syntax here, so that an old Python gets as far as the message below.
import argparse
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
OLDEST_PYTHON = (3, 11)
OLDEST_TORCH = (2, 6)


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("extras", nargs="*", help="dev, cluster or benchmarks")
    options.add_argument("--gpu", action="store_true", help="on Linux, take PyTorch's CUDA build")
    given = options.parse_args()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"error: quizmind needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Run this with a newer one, as in `make demo PYTHON=python3.13`."
        )
    if given.gpu and sys.platform != "linux":
        sys.exit("error: --gpu is for Linux. Install without it, then see docs/installing.md.")

    if not any(BIN.glob("pip*")):
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    torch = ["torch===" + preferred(torch_builds(""))] if given.gpu else light_torch()
    extras = f"[{','.join(given.extras)}]" if given.extras else ""
    if not pip("install", *torch, "-e", f"{ROOT}{extras}"):
        sys.exit("error: pip couldn't install quizmind. Its reason is above.")
    print(f"Installed. Try: {os.path.relpath(BIN / 'quizmind')} demo")


def light_torch():
    """What to ask pip for. On other systems than Linux, PyPI's build is light already."""
    if "Version:" in pip_output("show", "torch"):  # whichever build it is, someone chose it
        return []
    if sys.platform == "linux":
        visible = torch_builds("+cpu")
        if visible:
            return [f"torch=={preferred(visible)}+cpu"]
        index = ["--index-url", CPU_INDEX]
        offered = torch_builds("+cpu", *index, "--retries", "1", "--timeout", "15")
        # Its dependencies come later, from the index that pip is set to use.
        if offered and pip("install", "--no-deps", *index, f"torch=={preferred(offered)}+cpu"):
            return []
        print("No CPU build of PyTorch is within reach, so this takes the CUDA one: 3 GB more.")
    return ["torch==" + preferred(torch_builds(""))]


def torch_builds(ending, *options):
    """The versions that pip finds for this Python, with this ending after their number."""
    listed = pip_output("index", "versions", "torch", *options).partition("versions:")[2]
    found = re.findall(rf"(?<=\s)([\d.]+){re.escape(ending)}(?=,|\s|$)", listed.split("\n")[0])
    return [version for version in found if release(version) >= OLDEST_TORCH]


def preferred(versions):
    """The version that quizmind is tested with if it is there, and otherwise the newest."""
    tested = (ROOT / "constraints.txt").read_text().strip().partition("torch==")[2]
    return tested if tested in versions or not versions else max(versions, key=release)


def release(version):
    return tuple(map(int, version.split(".")))


def pip(*arguments):
    sys.stdout.flush()
    return subprocess.run([BIN / "python", "-m", "pip", *arguments], check=False).returncode == 0


def pip_output(*arguments):
    command = [BIN / "python", "-m", "pip", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


if __name__ == "__main__":
    main()
