"""The app's dice."""

from flask import current_app

from app.game.dice import DiceSource, keyed_dice


def dice_source() -> DiceSource:
    return keyed_dice(current_app.config["SECRET_KEY"].encode(errors="replace"))
