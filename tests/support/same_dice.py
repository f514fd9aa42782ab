"""Making and entering challenges, as a Visitor would."""


def make_challenge(organiser):
    """Gives its path."""
    return organiser.post("/challenges", organiser.open("/").fields()).response.request.path


def enter(visitor, path, name):
    visitor.table = "/play/classic"
    return visitor.post(path, visitor.open("/").fields() | {"name": name})


def play_card(visitor, path, name):
    """Gives the card's id."""
    card = enter(visitor, path, name).hook("address")
    visitor.finish()
    return card


def standings(visitor, path):
    return [
        (it["data-entry"], int(it["data-total"]), int(it["data-turns"]))
        for it in visitor.open(path).select("[data-entry]")
    ]


def faces(page):
    return "".join(page.each("data-face"))
