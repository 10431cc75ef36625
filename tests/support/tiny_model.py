"""A GGUF file of 22 MB that a real llama.cpp runs in no time, for the tests of everything around a model.

No model that can be downloaded in CI fits a Japanese prompt into its context, or writes a line that passes the guards.
This one has a token for each Japanese character, and ignores what it reads. Each of its favourite tokens is a whole
reply, so which of them comes out is decided by the schema that llama.cpp holds it to, and by nothing else.
"""

import json

import gguf
import numpy as np

LINE = "メロスは川の途中で、赤い草履を片方なくすんだよね。"
_REPLIES = [
    {"open": "", "lines": [{"text": LINE, "lie": "草履は作り話。"}], "purpose": "recall"},
    {"lines": [{"n": 1, "subject": "メロス", "quotes": [], "earlier": 0, "verdict": "neither"}]},
]
_WIDTH, _HEADS = 128, 2
_TEMPLATE = (
    "{% for message in messages %}[{{ message.role }}]{{ message.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}[assistant]{% endif %}"
)


def write_tiny_model(path):
    kinds = gguf.TokenType
    tokens = {"<unk>": kinds.UNKNOWN, "<s>": kinds.CONTROL, "</s>": kinds.CONTROL}
    tokens |= {f"<0x{byte:02X}>": kinds.BYTE for byte in range(256)}
    tokens |= {chr(code): kinds.NORMAL for code in (0x2581, *range(0x3001, 0x3100), *range(0x4E00, 0xA000))}
    replies = [json.dumps(reply, ensure_ascii=False, separators=(",", ":")) for reply in _REPLIES]
    tokens |= dict.fromkeys(replies, kinds.NORMAL)
    liking = np.zeros(len(tokens), np.float32)
    liking[2], liking[-len(replies) :] = 90, 60

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(1)
    writer.add_context_length(8192)
    writer.add_embedding_length(_WIDTH)
    writer.add_feed_forward_length(_WIDTH)
    writer.add_head_count(_HEADS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(list(tokens))
    writer.add_token_types(list(tokens.values()))
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_add_space_prefix(False)
    writer.add_chat_template(_TEMPLATE)
    writer.add_tensor("token_embd.weight", np.ones((len(tokens), _WIDTH), np.float32))
    writer.add_tensor("output.weight", np.repeat(liking[:, None] / _WIDTH, _WIDTH, axis=1))
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(_WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((_WIDTH, _WIDTH), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
