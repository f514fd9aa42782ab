"""Two devices and two workers, through outages, lost answers, undos, resumes and deletes."""

from contextlib import ExitStack

import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from werkzeug import Client

from app.game import record
from app.history import outbox
from app.history.schema import games, seats
from tests.support.notation import GOOD_CARD, everyone_plays, table
from tests.support.outages import read_only, unreachable
from tests.support.visitor import Visitor, signer

either = st.sampled_from([0, 1])
seldom = st.sampled_from([False, False, False, True])


class Evening(RuleBasedStateMachine):
    def __init__(self, workers, onlooker):
        super().__init__()
        self.workers, self.worker = workers, 0
        self.archives = [worker.extensions["archive"] for worker in workers]
        self.read = onlooker.run
        self.outage = None
        self.devices = [Visitor(Client(self.serve)) for _ in "AB"]
        self.scored = set()  # Every run of turns that a device was shown, or the shelf held.
        self.taken_back = set()  # Turns, with all before them, that were undone or deleted.
        self.deleted = set()
        self.read(lambda it: [it.execute(each.delete()) for each in (seats, games)])
        cookie = {"game": record.write(everyone_plays(table(), *GOOD_CARD[:-2]))}
        for device in self.devices:
            device.client.set_cookie("tactics", signer(workers[0]).dumps(cookie))
            device.open()

    def serve(self, *request):
        return self.workers[self.worker](*request)

    def shelf(self):
        rows = self.read(lambda it: it.execute(games.select().where(~games.c.deleted)).all())
        return {row.id: record.read(row.record) for row in rows}

    def game_on(self, device):
        text = signer(self.workers[0]).loads(device.cookie)["game"]
        return record.read(text) if text else None

    def act(self, device, worker, lost, action):
        """A lost answer leaves the device with the cookie and the page that it had."""
        device, self.worker = self.devices[device], worker
        before = device.cookie, device.page
        action(device)
        assert device.page.status < 500 or self.outage
        if lost:
            device.client.set_cookie("tactics", before[0])
            device.page = before[1]
        elif game := self.game_on(device):
            self.scored.add(game.turns)

    @rule(device=either, worker=either, box=either, lost=seldom)
    def take_a_turn(self, device, worker, box, lost):
        def turn(device):
            if device.open().hook("phase") == "pass":
                device.roll()
            if offers := list(device.page.offers):
                device.score(offers[box - 1])

        self.act(device, worker, lost, turn)

    @rule(device=either, worker=either, lost=seldom)
    def undo(self, device, worker, lost):
        def undo(device):
            before = self.game_on(device)
            if device.open().select("[data-undo]") and device.move("undo").status == 200:
                self.taken_back.add(before.turns)

        self.act(device, worker, lost, undo)

    @rule(device=either, worker=either, button=st.sampled_from(["[data-behind]", ".again"]))
    def catch_up_or_rematch(self, device, worker, button):
        def tap(device):
            if device.open().select(button):
                device.tap(f"{button} button")

        self.act(device, worker, False, tap)

    @rule(device=either, worker=either, nth=either, lost=seldom)
    def resume(self, device, worker, nth, lost):
        def resume(device):
            if listed := list(device.shelf()):
                game_id = listed[nth - 1]
                device.post(f"/games/{game_id}/resume", device.page.fields())
                if not self.outage and not self.waiting():
                    assert self.game_on(device).turns == self.shelf()[game_id].turns

        self.act(device, worker, lost, resume)

    @rule(device=either, worker=either, really=seldom)
    def delete(self, device, worker, really):
        def delete(device):
            if really and not self.outage and (listed := list(device.shelf())):
                device.post(f"/games/{listed[0]}/delete", device.page.fields())
                self.deleted.add(listed[0])

        self.act(device, worker, False, delete)

    @rule(fault=st.sampled_from([unreachable, read_only]))
    def the_database_goes_or_returns(self, fault):
        if self.outage:
            self.outage.close()
            self.outage = None
        else:
            self.outage = ExitStack()
            for archive in self.archives:
                self.outage.enter_context(fault(archive.database, None, None))

    @rule(worker=either)
    def a_worker_tries_again(self, worker):
        assert self.archives[worker].outbox.catch_up(30)

    def waiting(self):
        return any(archive.outbox.trouble for archive in self.archives)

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
        while turns in self.taken_back:
            turns = turns[:-1]
        assert any(each[: len(turns)] == turns for each in among) or not turns

    def teardown(self):
        """In the end, every turn that a player saw scored is in some game on the shelf."""
        if self.outage:
            self.outage.close()
        for archive in self.archives:
            assert archive.outbox.catch_up(30)
        self.no_turn_leaves_the_shelf_but_by_undo_or_delete()
        for turns in [] if self.deleted else self.scored:
            self.check_kept(turns, [game.turns for game in self.last_shelf.values()])


def test_any_evening_keeps_one_history(make_app, monkeypatch):
    monkeypatch.setattr(outbox, "RETRY", 3600)  # The rules above say when a worker tries again.
    workers = [make_app(HOUSEHOLD=True) for _ in "12"]
    onlooker = make_app().extensions["archive"].database
    examples = settings().max_examples // 5
    run_state_machine_as_test(
        lambda: Evening(workers, onlooker),
        settings=settings(max_examples=examples, stateful_step_count=25),
    )
