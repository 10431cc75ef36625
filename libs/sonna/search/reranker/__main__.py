import sys

from sonna.search.reranker.files import REPOSITORY, fetch, is_fetched
from sonna.search.settings import Search
from sonna.settings import load

if load(Search).reranker and not is_fetched():
    print(f"Fetching {REPOSITORY} (476 MB) from the Hugging Face Hub…", file=sys.stderr)
    try:
        fetch()
    except Exception as error:  # Its message is not quoted, since a download's address holds a signature.
        cause = type(error).__name__
        sys.exit(f"It could not be fetched ({cause}): until it is, fewer questions on an added work are answered")
