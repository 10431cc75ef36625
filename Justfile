set positional-arguments
set shell := ["sh", "-eu", "-c"]

bin := ".venv/bin"
npm := bin + "/python -P libs/sonna/runtime/programs.py npm 'nodejs>=22'"

# Start Sonna, and print its address
up *args: setup
    @exec {{ bin }}/sonna up --open "$@"

# Start Sonna beside a local Jaeger, and print both addresses
trace *args: setup
    @exec {{ bin }}/sonna trace "$@"

# Install Sonna, and leave the command at .venv/bin/sonna
setup: (_install "sonna" "")
    @{{ bin }}/python -c 'from sonna.runtime.embedded import server_program; server_program()' 2>/dev/null || echo "Redis could not be fetched: see sonna doctor." >&2
    @{{ bin }}/python -m sonna.tts.dictionary || true
    @{{ bin }}/python -m sonna.search.reranker || true

# Install the claim extractor's training libraries as well
setup-extractor: (_install "extractor" "--extra extractor")

# Run the tests; arguments go to pytest
test *args: _dev
    @{{ bin }}/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder "$@"

# Run the tests that are not marked slow, in about a minute
quick *args:
    @./run test -m "not slow" "$@"

# Kill services and Redis, and cut networks, under load, and check that nothing was lost; see --help
faults *args: _dev
    @{{ bin }}/python -m benchmarks.faults "$@"

# Time Sonna beside Pipecat; exits 1 when a figure falls short; see --help
bench *args: _dev
    @{{ bin }}/python -m benchmarks.tempo "$@"

# Lint, types, imports and contracts
check: _dev check-js
    {{ bin }}/ruff check .
    {{ bin }}/ruff format --check .
    {{ bin }}/mypy
    {{ bin }}/lint-imports
    {{ bin }}/python -m sonna.contracts --check

# Lint and type-check the pages' JavaScript, with types from contracts/openapi.json
check-js: setup
    #!/bin/sh
    set -eu
    npm=$({{ npm }})
    PATH=$PWD/node_modules/.bin:$(dirname "$npm"):$PATH
    cache=node_modules/.cache
    wanted=$(cat package.json package-lock.json | cksum)
    if [ "$(cat $cache/npm.stamp 2>/dev/null)" != "$wanted" ]; then
      npm ci --no-audit --no-fund --loglevel=error >&2
      mkdir -p $cache && echo "$wanted" > $cache/npm.stamp
    fi
    if ! cmp -s contracts/openapi.json $cache/openapi.json; then
      openapi-typescript contracts/openapi.json --output $cache/openapi.d.ts >/dev/null
      cp contracts/openapi.json $cache/
    fi
    eslint .
    tsc

# Generate contracts/ and docs/settings.md from the code
contracts: setup
    {{ bin }}/python -m sonna.contracts

# Pin every dependency in requirements.lock, and check that no platform needs a compiler; --upgrade takes the newest
lock *args:
    {{ bin }}/uv pip compile -q pyproject.toml --all-extras --group dev --universal --python-version 3.11 --no-header --no-annotate -o requirements.lock "$@"
    @for platform in x86_64-apple-darwin aarch64-apple-darwin x86_64-manylinux_2_28 aarch64-manylinux_2_28; do \
      for python in 3.11 3.13; do \
        {{ bin }}/uv pip compile -q pyproject.toml -c requirements.lock --only-binary :all: --python-platform $platform --python-version $python >/dev/null \
          || { echo "The lock lacks a wheel for Python $python on $platform." >&2; exit 1; }; \
      done; \
    done

# Pin the JavaScript tools of package.json in package-lock.json, which keeps no addresses
lock-js:
    #!/bin/sh
    set -eu
    npm=$({{ npm }})
    PATH=$(dirname "$npm"):$PATH
    npm install --package-lock-only --no-audit --no-fund --loglevel=error
    lock=$(node -p 'JSON.stringify(require("./package-lock.json"), (key, value) => key === "funding" ? undefined : value, 2)')
    printf '%s\n' "$lock" > package-lock.json

_dev: setup (_install "dev" "--group dev")

# The stamp holds what was last installed, so that nothing is done twice.
_install name options:
    #!/bin/sh
    set -eu
    wanted=$(cat pyproject.toml requirements.lock | cksum)
    [ "$(cat .venv/{{ name }}.stamp 2>/dev/null)" != "$wanted" ] || exit 0
    echo "Installing ({{ name }})…" >&2
    {{ bin }}/uv pip install -q --compile-bytecode --python {{ bin }}/python -c requirements.lock -e . -r pyproject.toml {{ options }}
    {{ bin }}/python -m compileall -q libs services tools
    echo "$wanted" > .venv/{{ name }}.stamp
