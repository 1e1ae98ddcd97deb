"""Turns a SmolLM checkpoint into a GGUF file, without torch."""

import json
import math
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 - teaches numpy bfloat16
import numpy as np
from gguf import GGMLQuantizationType as Precision
from numpy.typing import NDArray
from safetensors import safe_open

from connectors import StopSignal

_ROWS_BETWEEN_STOPS = 2048


@dataclass(frozen=True)
class _Family:
    architecture: gguf.MODEL_ARCH
    pre_tokenizer: str
    weights: Precision
    file_type: gguf.LlamaFileType


# By the checkpoint's `model_type`. SmolLM2 is too small to survive 4 bits.
_FAMILIES = {
    "llama": _Family(gguf.MODEL_ARCH.LLAMA, "smollm", Precision.Q8_0, gguf.LlamaFileType.MOSTLY_Q8_0),
    "smollm3": _Family(gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe", Precision.Q4_0, gguf.LlamaFileType.MOSTLY_Q4_0),
}


def convert(files: Mapping[str, Path], target: Path, progress: Callable[[int, int], object], stop: StopSignal) -> None:
    """Writes tensor by tensor, so that it needs little memory and no temporary file."""
    config = _read(files["config.json"])
    family = _FAMILIES[config["model_type"]]
    names = gguf.get_tensor_name_map(family.architecture, config["num_hidden_layers"])
    with closing(gguf.GGUFWriter(target, config["model_type"])) as writer, ExitStack() as opened:
        shards = [opened.enter_context(safe_open(files[name], "numpy")) for name in files if "safetensors" in name]
        _add_architecture(writer, config, family)
        _add_tokenizer(writer, config, family, files)
        tensors = []
        for shard in shards:
            for key in shard.keys():  # noqa: SIM118 - not a dict
                shape = shard.get_slice(key).get_shape()
                kind = Precision.F32 if len(shape) == 1 else Precision.Q8_0 if "embed" in key else family.weights
                size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
                name = names.get_name(key, try_suffixes=(".weight",))
                assert name, key
                writer.add_tensor_info(name, shape, np.dtype(np.float32), size, raw_dtype=kind)
                tensors.append((shard, key, kind, size))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(size for *_, size in tensors)
        for shard, key, kind, size in tensors:
            writer.write_tensor_data(_converted(key, shard.get_tensor(key), kind, config, stop))
            done += size
            progress(done, total)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any], family: _Family) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(family.file_type)


def _add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], family: _Family, files: Mapping[str, Path]) -> None:
    tokenizer = _read(files["tokenizer.json"])
    added = tokenizer["added_tokens"]
    vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {t["id"]: gguf.TokenType.CONTROL if t["special"] else gguf.TokenType.USER_DEFINED for t in added}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family.pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(index, gguf.TokenType.NORMAL) for index in range(len(tokens))])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if "chat_template.jinja" in files:
        writer.add_chat_template(files["chat_template.jinja"].read_text("utf-8"))
    else:
        writer.add_chat_template(_read(files["tokenizer_config.json"])["chat_template"])


def _converted(
    key: str, weight: NDArray[Any], kind: Precision, config: dict[str, Any], stop: StopSignal
) -> NDArray[Any]:
    if weight.ndim == 1:
        return weight.astype(np.float32)
    if key.endswith("q_proj.weight"):
        weight = _pair_rotary_halves(weight, config["num_attention_heads"])
    elif key.endswith("k_proj.weight"):
        weight = _pair_rotary_halves(weight, config["num_key_value_heads"])
    blocks = []
    for start in range(0, len(weight), _ROWS_BETWEEN_STOPS):
        stop.check()
        blocks.append(gguf.quantize(weight[start : start + _ROWS_BETWEEN_STOPS].astype(np.float32), kind))
    return np.concatenate(blocks)


def _pair_rotary_halves(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Hugging Face keeps each head's rotary halves apart; llama.cpp wants them paired."""
    rows, columns = weight.shape
    return weight.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, columns)
