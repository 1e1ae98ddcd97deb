"""Turns a SmolLM2 checkpoint (Llama architecture, one safetensors file) into a Q8_0 GGUF file, without torch."""

import json
import math
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 - teaches numpy bfloat16
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from connectors import StopSignal

_Q8 = gguf.GGMLQuantizationType.Q8_0
_ROWS_BETWEEN_STOPS = 2048


def convert(files: Mapping[str, Path], target: Path, progress: Callable[[int, int], object], stop: StopSignal) -> None:
    """Writes tensor by tensor, so that it needs little memory and no temporary file."""
    config = _read(files["config.json"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with (
        closing(gguf.GGUFWriter(target, "llama")) as writer,
        safe_open(files["model.safetensors"], "numpy") as tensors,
    ):
        _add_architecture(writer, config)
        _add_tokenizer(writer, config, _read(files["tokenizer.json"]), _read(files["tokenizer_config.json"]))
        sizes = {}
        for key in tensors.keys():  # noqa: SIM118 - not a dict
            shape = tensors.get_slice(key).get_shape()
            kind = gguf.GGMLQuantizationType.F32 if len(shape) == 1 else _Q8
            sizes[key] = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
            name = names.get_name(key, try_suffixes=(".weight",))
            assert name, key
            writer.add_tensor_info(name, shape, np.dtype(np.float32), sizes[key], raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(sizes.values())
        for key, size in sizes.items():
            writer.write_tensor_data(_converted(key, tensors.get_tensor(key), config, stop))
            done += size
            progress(done, total)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)


def _add_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], settings: dict[str, Any]
) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if index in special else gguf.TokenType.NORMAL for index in range(len(tokens))]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def _converted(key: str, weight: NDArray[Any], config: dict[str, Any], stop: StopSignal) -> NDArray[Any]:
    if weight.ndim == 1:
        return weight.astype(np.float32)
    if key.endswith("q_proj.weight"):
        weight = _pair_rotary_halves(weight, config["num_attention_heads"])
    elif key.endswith("k_proj.weight"):
        weight = _pair_rotary_halves(weight, config["num_key_value_heads"])
    blocks = []
    for start in range(0, len(weight), _ROWS_BETWEEN_STOPS):
        stop.check()
        blocks.append(gguf.quantize(weight[start : start + _ROWS_BETWEEN_STOPS].astype(np.float32), _Q8))
    return np.concatenate(blocks)


def _pair_rotary_halves(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Hugging Face keeps each head's rotary halves apart; llama.cpp wants them paired."""
    rows, columns = weight.shape
    return weight.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, columns)
