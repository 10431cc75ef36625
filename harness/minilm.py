"""The multilingual MiniLM as a GGUF file, converted once from its publisher's weights into the user's cache."""

import base64
import json
from pathlib import Path

import gguf
from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from sonna.settings import cache_folder

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def minilm() -> Path:
    path = cache_folder() / "models" / f"{REPOSITORY.replace('/', '--')}-q8_0.gguf"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            _convert(partial := path.with_suffix(".writing"))
            partial.replace(path)
    return path


def _read(name: str) -> dict:
    return json.loads(Path(hf_hub_download(REPOSITORY, name)).read_bytes())


def _convert(out: Path) -> None:
    config, writer = _read("config.json"), gguf.GGUFWriter(out, "bert")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])
    _add_tokenizer(writer, _read("tokenizer.json"), config["vocab_size"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
    for name, weights in load_file(hf_hub_download(REPOSITORY, "model.safetensors")).items():
        if not name.startswith("pooler.") and not name.endswith("position_ids"):
            small = weights.ndim == 1 or "position" in name or "token_type" in name
            kind = gguf.GGMLQuantizationType.F32 if small else gguf.GGMLQuantizationType.Q8_0
            known = names.get_name(name, try_suffixes=(".weight", ".bias"))
            writer.add_tensor(known, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict, size: int) -> None:
    pieces, unknown = tokenizer["model"]["vocab"], tokenizer["model"]["unk_id"]
    kinds = dict.fromkeys(range(len(pieces), size), gguf.TokenType.UNUSED)
    kinds |= {added["id"]: gguf.TokenType.CONTROL for added in tokenizer["added_tokens"]}
    kinds[unknown] = gguf.TokenType.UNKNOWN
    pieces += [(f"[PAD{number}]", 0.0) for number in range(len(pieces), size)]
    texts = [text for text, _ in pieces]
    writer.add_tokenizer_model("t5")
    writer.add_token_list(texts)
    writer.add_token_scores([float(score) for _, score in pieces])
    writer.add_token_types([kinds.get(number, gguf.TokenType.NORMAL) for number in range(size)])
    writer.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_unk_token_id(unknown)
    writer.add_bos_token_id(texts.index("<s>"))
    writer.add_eos_token_id(texts.index("</s>"))
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)


if __name__ == "__main__":
    print(minilm())
