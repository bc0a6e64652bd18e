"""`gistline serve`."""

import os
from collections.abc import Mapping
from contextlib import ExitStack

import click

from gistline.cli.options import set_option, summary_option
from gistline.cli.output import write
from gistline.cli.progress import Progress

TOKEN_VARIABLE = "GISTLINE_TOKEN"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="8000 by default; 0 takes a free one.",
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="127.0.0.1 by default; others need a token."
)
@summary_option(
    "method", multiple=True, help="Offer only these methods, the first as the default. Repeatable."
)
@summary_option("model", multiple=True, help="Offer this model for rewriting the passages. Repeatable.")
@summary_option("model_name")
@summary_option("tokenizer")
@set_option("A setting of the default method; a name that starts with 'model.' reaches the models.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=min(os.cpu_count() or 1, 4),
    metavar="N",
    help="Processes for short requests; one a core by default, up to 4. Long requests have one more.",
)
@click.option("--open", "open_page", is_flag=True, help="Open the page in a browser.")
def command(
    port: int,
    host: str,
    method: tuple[str, ...],
    model: tuple[str, ...],
    model_name: str | None,
    tokenizer: str | None,
    settings: Mapping[str, str],
    jobs: int,
    open_page: bool,
) -> None:
    """Start the reader's page and the HTTP API.

    Requests can use only the methods and models named here. On any address but a loopback one they need a
    token: set GISTLINE_TOKEN, or one is made up and printed in the page's link.

    \b
    Examples:
      gistline serve --open
      gistline serve --port 9000 --model facebook/bart-large-cnn
      curl -F file=@report.pdf -F words=100 http://127.0.0.1:8000/api/summarize
    """
    from gistline.server.limits import Limits
    from gistline.server.offer import Offer
    from gistline.server.serve import Address, serve

    token = os.environ.get(TOKEN_VARIABLE) or None
    starting = ExitStack()

    def announce(address: Address) -> None:
        starting.close()
        write(f"Gistline is at {address.url(with_token=token is None)} (Ctrl-C stops it)")
        if open_page:
            click.launch(address.url(with_token=True))

    offer = Offer(method, model, model_name, tokenizer, settings)
    with starting:
        starting.enter_context(Progress("Starting", total=1))
        serve(offer, Address.guarded(host, port, token), announce, jobs, Limits())
