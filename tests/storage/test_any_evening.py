"""Two devices and two workers, through outages, lost answers, undos, sharing and deletes."""

import re
from contextlib import ExitStack

import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from werkzeug import Client

from app.game import record
from app.storage.schema import games, members, parties, seats
from tests.support.notation import GOOD_CARD, everyone_plays, table
from tests.support.outages import read_only, unreachable
from tests.support.visitor import Visitor, signer

either = st.sampled_from([0, 1])
TABLE_CHANGES = ["rematch", "share", "share", "unshare", "depart"]
seldom = st.sampled_from([False, False, False, True])


class Evening(RuleBasedStateMachine):
    def __init__(self, workers, onlooker):
        super().__init__()
        self.workers, self.worker = workers, 0
        self.storages = [worker.extensions["storage"] for worker in workers]
        self.read = onlooker.transact
        self.outage = None
        self.devices = [Visitor(Client(self.serve)) for _ in "AB"]
        self.scored = set()  # Every run of turns that a device was shown, or the shelf held.
        self.taken_back = set()  # For each undo, the turns before it and the rolls that came back.
        self.deleted = set()
        self.read(
            lambda it: [it.execute(each.delete()) for each in (seats, games, members, parties)]
        )
        cookie = {"game": record.write(everyone_plays(table(), *GOOD_CARD[:-2]))}
        for device in self.devices:
            device.client.set_cookie("tactics", signer(workers[0]).dumps(cookie))
            device.open()

    def serve(self, *request):
        return self.workers[self.worker](*request)

    def shelf(self):
        rows = self.read(lambda it: it.execute(games.select().where(~games.c.deleted)).all())
        shared = self.read(lambda it: it.scalars(sa.select(parties.c.record)).all())
        texts = filter(None, [*(row.record for row in rows), *shared])
        return {game.id: game for game in map(record.read, texts)}

    def game_on(self, device):
        """The one that the bare address leads to, as the device or its party has it."""
        session = signer(self.workers[0]).loads(device.cookie)
        if "party" not in session:
            return record.read_or_none(session["game"])
        return self.game_of(session["party"][0])

    def game_of(self, party):
        query = sa.select(parties.c.record).where(parties.c.id == party)
        return record.read_or_none(self.read(lambda it: it.scalar(query)))

    def act(self, device, worker, lost, action):
        """A lost answer leaves the device with the cookie and the page that it had."""
        device, self.worker = self.devices[device], worker
        before = device.cookie, device.page
        action(device)
        assert device.page.status < 500 or self.outage or device.page is before[1]
        if lost:
            device.client.set_cookie("tactics", before[0])
            device.page = before[1]
        elif game := self.game_on(device):
            self.scored.add(game.turns)

    @rule(device=either, worker=either, box=either, lost=seldom, looks=st.booleans())
    def take_a_turn(self, device, worker, box, lost, looks):
        def turn(device):
            if (device.open() if looks else device.page).hook("phase") == "pass":
                device.move("roll")
            if offers := list(device.page.offers):
                device.move("score", box=offers[box - 1])

        self.act(device, worker, lost, turn)

    @rule(device=either, worker=either, lost=seldom)
    def undo(self, device, worker, lost):
        def undo(device):
            if "data-undo" in device.open().response.text and device.move("undo").status == 200:
                # If the answer to sharing was lost, the cookie does not know of the party.
                after = self.game_of(device.page.party) or self.game_on(device)
                self.taken_back.add((after.turns, after.rolls))

        self.act(device, worker, lost, undo)

    @rule(device=either, worker=either, lost=seldom, move=st.sampled_from(TABLE_CHANGES))
    def change_the_table(self, device, worker, lost, move):
        def post(device):
            if device.open().hook("phase") not in ("lobby", None):
                device.move(move)

        self.act(device, worker, lost, post)

    @rule(device=either, worker=either, lost=seldom)
    def join(self, device, worker, lost):
        def join(device):
            if code := self.read(lambda it: it.scalar(sa.select(parties.c.code))):
                device.post(f"/join/{code}", device.open("/").fields() | {"seat": 2})

        self.act(device, worker, lost, join)

    @rule(device=either, worker=either)
    def no_page_shows_an_old_copy(self, device, worker):
        def look(device):
            phase = device.open().hook("phase")
            if phase != "lobby" and not self.outage and not self.waiting():
                filled = device.page.response.text.count("data-written=")
                totals = re.findall(r'data-total="(\d+)"', device.page.response.text)
                truths = [
                    ([str(it.total) for it in game.cards], len(game.turns))
                    for game in self.shelf().values()
                ]
                assert not filled or (totals, filled) in truths

        self.act(device, worker, False, look)

    @rule(device=either, worker=either, nth=either, lost=seldom)
    def resume(self, device, worker, nth, lost):
        def resume(device):
            if listed := list(device.shelf()):
                game_id = listed[nth - 1]
                page = device.post(f"/games/{game_id}/resume", device.page.fields())
                if page.status == 200 and not self.outage and not self.waiting():
                    assert self.game_on(device).turns == self.shelf()[game_id].turns

        self.act(device, worker, lost, resume)

    @rule(device=either, worker=either, really=seldom)
    def delete(self, device, worker, really):
        def delete(device):
            if really and not self.outage and (listed := list(device.shelf())):
                page = device.post(f"/games/{listed[0]}/delete", device.page.fields())
                self.deleted.update(listed[:1] if page.status == 200 else ())

        self.act(device, worker, False, delete)

    @rule(fault=st.sampled_from([unreachable, read_only]))
    def the_database_goes_or_returns(self, fault):
        if self.outage:
            self.outage.close()
            self.outage = None
        else:
            self.outage = ExitStack()
            for storage in self.storages:
                self.outage.enter_context(fault(storage.database, None, None))

    @rule(worker=either)
    def a_worker_tries_again(self, worker):
        self.storages[worker].outbox.flush()

    def waiting(self):
        return any(storage.outbox._waiting for storage in self.storages)

    @invariant()
    def no_turn_leaves_the_shelf_but_by_undo_or_delete(self):
        shelf = self.shelf()
        assert not self.deleted & set(shelf)
        for game_id, was in getattr(self, "last_shelf", {}).items():
            if game_id not in self.deleted:
                self.check_kept(was.turns, [shelf[game_id].turns])
        self.last_shelf = shelf
        rows = self.read(lambda it: it.execute(sa.select(seats.c.game_id, seats.c.total)).all())
        results = [(it.id, card.total) for it in shelf.values() if it.over for card in it.cards]
        assert sorted(rows) == sorted(results)

    def check_kept(self, turns, among):
        while turns and (turns[:-1], turns[-1].rolls) in self.taken_back:
            turns = turns[:-1]
        assert any(each[: len(turns)] == turns for each in among) or not turns

    def teardown(self):
        """In the end, every turn that a player saw scored is in some game on the shelf."""
        if self.outage:
            self.outage.close()
        for storage in self.storages:
            storage.outbox.flush()
        assert not self.waiting()
        self.no_turn_leaves_the_shelf_but_by_undo_or_delete()
        for turns in [] if self.deleted else self.scored:
            self.check_kept(turns, [game.turns for game in self.last_shelf.values()])


def test_any_evening_keeps_one_history(make_app):
    workers = [make_app(HOUSEHOLD=True) for _ in "12"]
    onlooker = make_app().extensions["storage"].database
    examples = settings().max_examples // 5
    run_state_machine_as_test(
        lambda: Evening(workers, onlooker),
        settings=settings(max_examples=examples, stateful_step_count=25),
    )
