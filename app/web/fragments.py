"""A cache for the parts of a page that are the same from one request to the next.

    {% call cached("sheet", view.turn_key) %}…{% endcall %}

The key must name everything that the part depends on, apart from the reader's language.
"""

from collections.abc import Callable, Hashable

from flask import Flask
from markupsafe import Markup

from app.web import catalogues

_SIZE = 2000  # Parts, of about 3 KB each. Most are of turns that are long over.


def init_app(app: Flask) -> None:
    fragments: dict[Hashable, Markup] = {}
    app.extensions["fragments"] = fragments

    @app.template_global()
    def cached(*key: Hashable, caller: Callable[[], Markup]) -> Markup:
        key = (catalogues.current(), *key)
        if (fragment := fragments.get(key)) is None:
            if len(fragments) >= _SIZE:
                fragments.clear()
            fragment = fragments[key] = caller()
        return fragment
