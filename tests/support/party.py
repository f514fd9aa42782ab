"""Several Visitors at one shared game."""


def gather(game, host, *guests):
    """The host shares the game, and the guests take seats 2, 3 and so on. Gives the invitation."""
    host.sit_at(game) if game else host.open()
    invitation = host.share()
    for seat, guest in enumerate(guests, 2):
        guest.join(invitation, seat=seat)
    for each in (host, *guests):
        each.open()
    return invitation


def mover(*devices):
    return next(each for each in devices if each.open().hook("waiting") is None)


def play_out(*devices):
    while (device := mover(*devices)).page.hook("phase") != "over":
        assert device.take_turn().status == 200
    return [each.open() for each in devices]


def view(page):
    """All that every device must agree on."""
    hooks = [page.hook(name) for name in ("phase", "turn-of", "round", "rolls")]
    return [*hooks, page.held, *map(page.each, ("data-face", "data-player", "data-total"))]


def ticket_of(device, name):
    """As the list of devices has it, for the one that holds this player's seat."""
    rows = device.open(f"{device.table}/invite").select("#devices li")
    row = next(row for row in rows if name in row.select_one(".people, .own-seat").text)
    return row.select_one("[name=device]")["value"]
