"""Fetch a model from the Hugging Face Hub: `python -m ...download HUB_ID REVISION FOLDER`.

It is a program of its own because a download in a thread could not be interrupted.
It prints `size BYTES` before it fetches the weights, and the cause as its last line if it fails.
"""

import sys
from pathlib import Path

from huggingface_hub import HfApi, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

from benchwright.common.errors import BenchwrightError
from benchwright.models.local.source import Source, is_wanted, is_weights, require_space


def download(hub_id: str, revision: str, folder: Path) -> None:
    info = HfApi().model_info(hub_id, revision=revision)
    names = [file.rfilename for file in info.siblings or [] if is_wanted(file.rfilename)]
    weights = [name for name in names if is_weights(name)]
    if not weights or "config.json" not in names:
        raise BenchwrightError(
            "it has no config.json with model*.safetensors weights. "
            "For GGUF files, run Ollama yourself and use -m ollama/NAME"
        )
    for name in sorted(set(names) - set(weights)):
        hf_hub_download(hub_id, name, revision=info.sha, local_dir=folder)
    Source.read(folder)  # refuse an unsuitable model before its gigabytes arrive
    size = sum(get_hf_file_metadata(hf_hub_url(hub_id, n, revision=info.sha)).size or 0 for n in weights)
    require_space(folder, size)
    print(f"size {size}", flush=True)
    for name in weights:
        hf_hub_download(hub_id, name, revision=info.sha, local_dir=folder)


def explain(error: Exception) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, errors.GatedRepoError):
        return "it is gated. Accept its licence on the Hub and set HF_TOKEN"
    if status in (401, 403, 404):
        return f"the Hub does not offer it (HTTP {status}). Check the id; a private model needs HF_TOKEN"
    if isinstance(error, BenchwrightError):
        return str(error)
    return f"the download failed ({type(error).__name__}: {error}). Run the same command to try again"


if __name__ == "__main__":
    try:
        download(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    except Exception as failure:
        sys.exit(" ".join(explain(failure).split()))
