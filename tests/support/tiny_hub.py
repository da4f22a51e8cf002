"""A stand-in for the Hugging Face Hub, offering a Llama small enough to import in a moment."""

import hashlib
import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

CONTEXT = 256
COMMIT = "a" * 40


def tiny_model():
    """Its tokens are single characters, and it never ends a reply by itself."""
    alphabet = [chr(code) for code in (*range(33, 127), *range(161, 173), *range(174, 324))]
    vocabulary = {token: number for number, token in enumerate([*alphabet, "zq"])}
    added = [
        {"id": len(vocabulary) + number, "content": token, "special": True}
        for number, token in enumerate(["<|im_start|>", "<|im_end|>"])
    ]
    size = len(vocabulary) + len(added)
    config = {
        "architectures": ["LlamaForCausalLM"],
        "hidden_size": 64,
        "intermediate_size": 64,
        "max_position_embeddings": CONTEXT,
        "num_attention_heads": 2,
        "num_key_value_heads": 2,
        "num_hidden_layers": 1,
        "rms_norm_eps": 1e-5,
        "vocab_size": size,
    }
    settings = {
        "config.json": config,
        "tokenizer.json": {"added_tokens": added, "model": {"vocab": vocabulary, "merges": ["z q"]}},
        "tokenizer_config.json": {"chat_template": "<|im_start|><|im_end|>", "eos_token": "<|im_end|>"},
    }
    files = {name: json.dumps(value).encode() for name, value in settings.items()}
    return {**files, "model.safetensors": _safetensors(size), "pytorch_model.bin": b"never wanted"}


def _safetensors(vocabulary_size):
    layer = "model.layers.0"
    squares = [f"self_attn.{x}_proj" for x in "qkvo"] + [f"mlp.{x}_proj" for x in ("up", "down", "gate")]
    norms = ["model.norm", f"{layer}.input_layernorm", f"{layer}.post_attention_layernorm"]
    head = np.zeros((vocabulary_size, 64))
    head[ord("a") - 33] = 1
    tensors = {f"{layer}.{name}": np.zeros((64, 64)) for name in squares}
    tensors |= {name: np.ones(64) for name in norms}
    tensors |= {"model.embed_tokens": np.ones((vocabulary_size, 64)), "lm_head": head}
    header, data = {}, b""
    for name, tensor in tensors.items():
        raw = tensor.astype("<f4").tobytes()
        offsets = [len(data), len(data) + len(raw)]
        header[f"{name}.weight"] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": offsets}
        data += raw
    encoded = json.dumps(header).encode()
    return struct.pack("<Q", len(encoded)) + encoded + data


class TinyHub(ThreadingHTTPServer):
    """Serves `files` as tiny/model. While `flowing` is clear, the weights stall half way."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.fetched = tiny_model(), []
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        if self.path.startswith("/api/models/tiny/model"):
            listing = [{"rfilename": name} for name in hub.files]
            body = json.dumps({"id": "tiny/model", "sha": COMMIT, "siblings": listing}).encode()
        elif self.path.startswith("/tiny/model/resolve/") and name in hub.files:
            body = hub.files[name]
        else:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            hub.fetched.append(name)
            self.wfile.write(body[: len(body) // 2])
            if name == "model.safetensors":
                hub.flowing.wait()
            self.wfile.write(body[len(body) // 2 :])
        return None

    do_HEAD = do_GET

    def log_message(self, *_):
        pass
