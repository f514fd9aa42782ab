"""What a device gets an alert for: its turn, or the end of a game in which it has a player."""

from app.party.party import Party


def alert_ids(party: Party) -> dict[str, str]:
    """By ticket, the id of the turn or result that a device should hear of.

    An undo brings a turn back with the same id, so that it gives no second alert.
    """
    game = party.game
    if party.is_empty:
        return {}
    if (seat := game.next_person) is None:
        # A computer plays only while some device has the game open, so its last turn is news too.
        end = f"{game.id}.{'over' if game.over else 'ending'}"
        return {it.ticket: end for it in party.devices if party.people_on(it)}
    if party.awaits(seat):
        return {}
    by_people = sum(not turn.by_computer for turn in game.turns)
    return {party.holder(seat).ticket: f"{game.id}.{seat}.{by_people}"}


def new_alert_ids(before: Party, after: Party) -> dict[str, str]:
    if after.recent[-1:] in (("hold",), ("roll",)):
        return {}
    return dict(alert_ids(after).items() - alert_ids(before).items())
