"""Where the vectors live, what makes them, and what reads the sentences that are found."""

from pydantic import Field, SecretStr

from sonna.settings import Section


class Search(Section):
    qdrant_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    """A Qdrant server to use instead of the embedded one."""
    qdrant_api_key: SecretStr | None = None
    """That server's key."""
    embedding_timeout_s: float = Field(default=0.6, gt=0, le=4)
    """How long a turn waits for its query's embedding, before it searches without."""
    reranker: bool = True
    """Whether the composer uses the reranker, and `./run setup` fetches it."""
