# One image for every service. Build it from the repository's root: docker build -f deploy/Dockerfile .

FROM python:3.12.12-slim-bookworm AS build
ENV UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml requirements.lock ./
RUN pip install --no-cache-dir --disable-pip-version-check -c requirements.lock uv \
    && uv venv /opt/sonna \
    && uv pip install --python /opt/sonna/bin/python -c requirements.lock -r pyproject.toml
COPY . .
RUN uv pip install --python /opt/sonna/bin/python --no-deps .

FROM python:3.12.12-slim-bookworm
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp sonna \
    && install -d -o sonna -g sonna -m 700 /data
COPY --from=build /opt/sonna /opt/sonna
ENV PATH=/opt/sonna/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OMP_NUM_THREADS=1 \
    SONNA_HOME=/data \
    XDG_CACHE_HOME=/data/.cache \
    SONNA_IN_CONTAINER=true
USER 10001:10001
WORKDIR /data
EXPOSE 8000
CMD ["sonna", "--help"]
