"""Every later version must open these. Add fixtures for a new schema; never change the old."""

from contextlib import closing
from pathlib import Path

FINISHED, UNFINISHED = "a" * 32, "b" * 32


def test_a_frozen_dump_opens_whole_and_plays_on(visitor, database):
    dialect = database.engine.dialect.name
    dump = (Path(__file__).parents[1] / f"fixtures/v1/{dialect}.sql").read_text("utf-8")
    with closing(database.engine.raw_connection()) as raw:
        getattr(raw, "executescript" if dialect == "sqlite" else "execute")(dump)
        raw.commit()
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert visitor.open(f"/games/{FINISHED}").each("data-total") == ["291", "314"]
    assert "Zoë 🎲 1 – 0 Ann" in visitor.open("/stats").says()
    assert visitor.shelf() == {UNFINISHED: "unfinished", FINISHED: "finished"}
    assert visitor.tap("[action$=resume] button").each("data-total") == ["19", "0"]
    visitor.finish()
    assert visitor.shelf()[UNFINISHED] == "finished"
