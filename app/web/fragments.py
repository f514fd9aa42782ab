"""A cache for the parts of a page that are the same from one request to the next.

    {% call cached("sheet", view.turn_key) %}…{% endcall %}

The key must name everything that the part depends on, apart from the reader's language.

    {{ rows|drawn_by(macro, more) }}

This is a loop over `macro(row, more)`, for rows that many pages have in common.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from flask import Flask
from markupsafe import Markup

from app.web import catalogues

_SIZE = 2000  # Parts, of about 3 KB each. Most are of turns that are long over.


def init_app(app: Flask) -> None:
    fragments: dict[Hashable, Markup] = {}
    app.extensions["fragments"] = fragments
    app.add_template_filter(drawn_by)

    @app.template_global()
    def cached(*key: Hashable, caller: Callable[[], Markup]) -> Markup:
        key = (catalogues.current(), *key)
        if (fragment := fragments.get(key)) is None:
            if len(fragments) >= _SIZE:
                fragments.clear()
            fragment = fragments[key] = caller()
        return fragment


def drawn_by(rows: Iterable[Hashable], macro: Callable[..., Markup], *more: Hashable) -> Markup:
    language = catalogues.current()
    return Markup("".join([_row(language, macro, row, *more) for row in rows]))


@lru_cache(maxsize=2048)
def _row(_language: str, macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    return macro(*arguments)
