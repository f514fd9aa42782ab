"""A pseudo-language: English, with every marked message in brackets that take no room.

As a program, this is `tactics` with that in place of English.
"""

from babel.support import NullTranslations

from app.cli.command import main
from app.web import catalogues, game_view, language


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"\u2062{message}\u2063"

    def ngettext(self, singular, plural, num):
        return self.gettext(singular if num == 1 else plural)

    ugettext, ungettext = gettext, ngettext


def install(set_attribute=setattr):
    real = catalogues.compiled
    set_attribute(catalogues, "compiled", lambda it: Bracketed() if it == "en" else real(it))


def forget_words():
    """A process remembers what it has put into English, so a change of English must clear that."""
    for remembered in (language._markup, game_view._labels, game_view._die_label):
        remembered.cache_clear()


if __name__ == "__main__":
    install()
    main()
