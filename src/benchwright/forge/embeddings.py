"""Texts as unit vectors, by meaning where a small sentence model is installed, and else by their words."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module

import numpy as np

from benchwright.analysis.results import Floats

MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH, _TOKENS, _DIMENSIONS, _VOCABULARY = 32, 64, 96, 3000
_FILLERS = """
a about all also an and any are as asks at be by can for from has have how if in into is it its like more no
not of on or other that the their then this to use used user users uses using via want wants what when will
with you your
"""
_COMMON = frozenset(_FILLERS.split())


def terms(text: str) -> list[str]:
    """Chinese and Japanese go by pairs of characters."""
    found = re.findall(r"(?=([\u3040-\u9fff]{2}))|([^\W\d_\u3040-\u9fff]{2,})", text.casefold())
    return [pair or word for pair, word in found if word not in _COMMON]


def embed(texts: Sequence[str], note: Callable[[str], None]) -> Floats:
    try:
        if os.environ.get("BENCHWRIGHT_EMBEDDINGS") == "words":
            return _by_words(texts)
        return _by_meaning(texts)
    except ImportError:
        note("Texts are compared by their words. The 'embeddings' extra compares them by meaning.")
    except (OSError, ValueError, RuntimeError) as error:
        note(f"Texts are compared by their words, since {MODEL} could not be fetched: {error}")
    return _by_words(texts)


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


def _by_meaning(texts: Sequence[str]) -> Floats:
    runtime, tokenizers, hub = map(import_module, ("onnxruntime", "tokenizers", "huggingface_hub"))
    tokenizer = tokenizers.Tokenizer.from_file(hub.hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_truncation(_TOKENS)
    tokenizer.enable_padding()
    settings = runtime.SessionOptions()
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = runtime.InferenceSession(hub.hf_hub_download(MODEL, "onnx/model.onnx"), settings)
    # Texts of one length share a batch, so that little of it is padding.
    order, parts = np.argsort([len(text) for text in texts], kind="stable"), []
    for start in range(0, len(texts), _BATCH):
        encoded = tokenizer.encode_batch([texts[index] for index in order[start : start + _BATCH]])
        ids, mask = (np.array([getattr(e, name) for e in encoded]) for name in ("ids", "attention_mask"))
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        parts.append((model.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1))
    return _unit(np.concatenate(parts)[np.argsort(order)].astype(np.float64))


def _by_words(texts: Sequence[str]) -> Floats:
    """Latent semantic analysis of TF-IDF."""
    bags = [Counter(terms(text)) for text in texts]
    spread = Counter(term for bag in bags for term in bag)
    columns = {term: index for index, (term, _) in enumerate(spread.most_common(_VOCABULARY))}
    weights = np.zeros((len(texts), max(len(columns), 1)))
    for row, bag in enumerate(bags):
        for term in bag.keys() & columns.keys():
            weights[row, columns[term]] = (1 + np.log(bag[term])) * np.log(1 + len(texts) / spread[term])
    left, sizes, _ = np.linalg.svd(_unit(weights), full_matrices=False)
    return _unit(left[:, :_DIMENSIONS] * sizes[:_DIMENSIONS])
