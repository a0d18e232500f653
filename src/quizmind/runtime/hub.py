"""The pretrained models that quizmind takes by default, and how much of each is yet to come."""

from pathlib import Path

from quizmind.runtime import progress

DEFAULT_READER = "google/flan-t5-large"
NO_READER = "none"  # for a player that is to do without
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_MEGABYTES = {DEFAULT_READER: 3130, "google/flan-t5-base": 990, DEFAULT_ENCODER: 90}


def megabytes_to_download(name: str) -> int:
    """Nothing for a model of unknown size. It falls as a download goes on."""
    from huggingface_hub import constants, try_to_load_from_cache

    if name not in _MEGABYTES or try_to_load_from_cache(name, "model.safetensors"):
        return 0
    pieces = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "blobs")
    try:
        have = sum(piece.stat().st_size for piece in pieces.glob("*.incomplete"))
    except OSError:  # it has just been finished, and renamed
        have = 0
    return max(_MEGABYTES[name] - have // 10**6, 1)


def download(name: str) -> None:
    """Ahead of a default model's first use. If it fails, that use tries again."""
    from huggingface_hub import snapshot_download

    if megabytes := megabytes_to_download(name):
        progress.announce_download(name, megabytes)
        try:
            snapshot_download(name, allow_patterns=["*.json", "*.model", "model.safetensors"])
        except Exception as error:  # the hub and its transports each have their own
            cause = str(error).strip().partition("\n")[0][:200]
            progress.warn(f"{name} couldn't be downloaded ({cause}). Its first use will try again.")
