"""The entry point. A user's mistake gets one line on standard error, and exit status 2."""

import importlib
import io
import pkgutil
import sys

import typer

from sonna.cli import commands
from sonna.errors import Mistake


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Japanese AI characters whose every word is accounted for: said, heard and claimed.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build_app()()
    except Mistake as mistake:
        print(f"sonna: {' '.join(str(mistake).splitlines())}", file=sys.stderr)
        sys.exit(2)
