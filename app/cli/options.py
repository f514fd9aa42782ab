"""The options that several commands take."""

import re

import click


def _check_prefix(_context: object, _option: object, value: str) -> str:
    if not re.fullmatch(r"(/[A-Za-z0-9_~.-]+)*/?", value):
        raise click.BadParameter("give a path of letters, digits, - and _, like /dice.")
    return value.rstrip("/")


instance = click.option(
    "--instance", metavar="DIR", help="Folder for the secret key and past games."
)
url_prefix = click.option(
    "--url-prefix",
    metavar="PATH",
    default="",
    callback=_check_prefix,
    help="The site is under PATH.",
)
