# Each kind is in order of merit for Japanese: the first that fits the machine's memory is the one that is offered.
# `bytes` is only shown; the hub gives the exact size and checksum. `memory_bytes` is the weights and the server's caches.
- name: gemma-4-e4b
  title: Gemma 4 E4B
  repository: ggml-org/gemma-4-E4B-it-GGUF
  file: gemma-4-E4B-it-Q4_0.gguf
  bytes: 4_600_000_000
  memory_bytes: 6_500_000_000
  licence: Apache-2.0
  note: 日本語の指示にいちばん安定して従うとされるモデルです。

- name: qwen3.5-4b
  title: Qwen3.5 4B
  repository: unsloth/Qwen3.5-4B-GGUF
  file: Qwen3.5-4B-Q4_K_M.gguf
  bytes: 2_700_000_000
  memory_bytes: 4_500_000_000
  licence: Apache-2.0
  note: 小さめで、メモリが8GBのPCでも動く大きさです。

- name: sarashina2.2-3b
  title: Sarashina2.2 3B
  repository: mmnga/sarashina2.2-3b-instruct-v0.1-gguf
  file: sarashina2.2-3b-instruct-v0.1-Q4_K_M.gguf
  bytes: 2_100_000_000
  memory_bytes: 5_500_000_000
  licence: MIT
  note: 日本語のために作られたモデルで、ダウンロードがいちばん小さく済みます。

- name: qwen3-embedding-0.6b
  kind: embedding
  title: Qwen3 Embedding 0.6B
  repository: Qwen/Qwen3-Embedding-0.6B-GGUF
  file: Qwen3-Embedding-0.6B-Q8_0.gguf
  bytes: 639_000_000
  memory_bytes: 2_000_000_000
  licence: Apache-2.0
  note: 言い回しが違っても、話題の場面を探せるようにするモデルです。
  query_prefix: "Instruct: Given a viewer's remark, retrieve the passage of the story that it is about\nQuery:"
