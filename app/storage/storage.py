"""One process's ways to the database."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from app.storage import backup, waiting_files
from app.storage.cap import Cap
from app.storage.database import Database
from app.storage.faults import Unavailable
from app.storage.outbox import Outbox
from app.storage.party_cache import PartyCache


class Storage:
    def __init__(self, config: Mapping[str, Any]) -> None:
        instance = config["INSTANCE"]
        self.database = Database(
            config["DATABASE_URL"],
            instance,
            config["DATABASE_TIMEOUT"],
            before_upgrade=partial(
                backup.before_upgrade, instance=instance, key=config["SECRET_KEY"]
            ),
        )
        self.cap = Cap(None if config["HOUSEHOLD"] else config["MAX_GAMES"])
        self.outbox = Outbox(
            self.database, self.cap, instance / waiting_files.FOLDER, config["SAVE_RETRY"]
        )
        self.party_cache = PartyCache(self.database, config["POLL_CACHE"])

    @property
    def fault(self) -> str | None:
        """What keeps games from being saved, as far as is known."""
        return self.outbox.fault or self.database.fault

    def open_ahead(self) -> None:
        """Connect in the background, so that the log tells of trouble before anyone plays."""

        def connect() -> None:
            with suppress(Unavailable):
                self.database.transact(lambda connection: None)

        threading.Thread(target=connect, daemon=True).start()

    def close(self) -> None:
        self.outbox.close()
        self.database.close()
