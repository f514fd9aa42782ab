"""Every state that a page can be in."""

from dataclasses import replace

from app.game import changes
from app.game.modes import CLASSIC
from app.game.seats import Seat
from app.storage.faults import NO_ANSWER
from tests.support import challenge_states
from tests.support.games import BOT, FAMILY, SIX, TWELVE, WIDE, ended, midgame, well_played
from tests.support.notation import falling, play, play_at_random, table
from tests.support.ways import (
    alone_again,
    amended,
    another_shelfs_link,
    as_guest,
    at,
    awaited,
    back_after_a_while,
    chances_shown,
    computer_rolling,
    computer_waiting,
    drawn,
    hanging,
    hosting,
    imported,
    languages_shown,
    left_behind,
    merged,
    next_game_waits,
    on_an_iphone,
    one_name,
    previewed,
    private_link,
    refused_lobby,
    refused_past_game,
    refused_roll,
    returning,
    several_games,
    shelved,
    taken_over,
    thrown_away,
    to_table,
    unfold,
)

_REAL = replace(midgame(*FAMILY, coach=True), real_dice=True)
_SCORED = play(_REAL, "44426 3k")
_UNTIDY = changes.join(changes.leave(midgame(*FAMILY), 2), Seat("Theo"))
_TIE = falling("66611", "11111", "55541", "12314", "12345", "12346")
_TIE_OF_12 = falling(*["12345"] * 4, "66655", *["12345"] * 6, "66655", "12345", "12346")
_EVENING = well_played(*SIX, turns=42)
_ALIKE = ("Christopher", "Christina", "Maria", "عبد الله", "عبد الرحمن", "Grandma")
_CARDS = "Date,Player,Total,Ones,Chance\n2021-12-25,Ann,245,3,22\n2021-12-25,Grandma,198,0,17\n"
_YEARS = f"Date,Ann,Bob,{WIDE[0]}\n" + "".join(
    f"{2015 + n // 4}-12-{13 + n % 4},{170 + n * 37 % 120},{300 - n * 29 % 140},{200 + n}\n"
    for n in range(24)
)

STATES = {
    "home": lambda phone: phone.page.goto("/"),
    "home-in-play": at(_EVENING, then=lambda phone: phone.page.goto("/")),
    "home-several": several_games,
    "rules": lambda phone: phone.page.goto("/play/classic/rules"),
    "not-found": lambda phone: phone.page.goto("/nowhere"),
    "lobby": lambda phone: phone.page.goto("/play/tactics/new"),
    "lobby-returning": returning,
    "lobby-one-name": one_name,
    "lobby-in-play": at(table(*TWELVE, mode=CLASSIC), "/new"),
    "lobby-thrown-away": at(
        replace(_EVENING, earlier_wins=(1, 0, 2, 0, 0, 1)), "/end", then=thrown_away
    ),
    "lobby-refused": refused_lobby,
    "pass-first": at(table(*FAMILY[:2])),
    "pass-roll-off": at(table(*FAMILY, roll_off=True, source=_TIE)),
    "pass-roll-off-twelve": at(table(*TWELVE, mode=CLASSIC, source=_TIE_OF_12)),
    "pass": at(_EVENING),
    "pass-three": at(well_played(*FAMILY[1:], turns=26)),
    "pass-twelve": at(well_played(*TWELVE, mode=CLASSIC, turns=70)),
    "pass-eight": at(
        well_played(*TWELVE[4:], mode=CLASSIC, turns=64, source=falling("66666", *["12345"] * 7))
    ),
    "pass-six-again": at(well_played(*_ALIKE, turns=66)),
    "pass-bonuses": at(play(midgame(*WIDE), "33333 3s")),
    "pass-last-round": at(well_played(*SIX, turns=75)),
    "pass-computer": computer_waiting(play(midgame("Ann", BOT), "12346 fh")),
    "pass-computer-rolling": computer_rolling,
    "pass-after-computer": at(play(midgame(BOT, "Ann"), "1--56 2---4 33346 3k")),
    "pass-untidy": at(_UNTIDY),
    "pass-rematch": at(well_played(*SIX, turns=78).rematch()),
    "scorepad": at(_SCORED),
    "scorepad-rematch": at(replace(well_played(*FAMILY[:2], turns=26).rematch(), real_dice=True)),
    "scorepad-upper": at(_SCORED, "?pad=threes"),
    "scorepad-sum": at(_SCORED, "?pad=three_kind"),
    "scorepad-alike": at(_SCORED, "?pad=alike"),
    "scorepad-dice": at(_SCORED, "?faces=335"),
    "scorepad-bonus": at(play(_REAL, "55555 4k")),
    "scorepad-doubt": at(_SCORED, "?pad=four_kind&points=25"),
    "scorepad-amended": at(_SCORED, "/entry?seat=1&box=fours", then=amended),
    "amend-bonus": at(play(_REAL, "55555 4k"), "/entry?seat=1&box=four_kind"),
    "sheet": at(_SCORED, "/sheet"),
    "amend": at(_SCORED, "/entry?seat=1&box=fours"),
    "end": at(_UNTIDY, "/end", then=unfold),
    "players-untidy": at(_UNTIDY, "/players"),
    "results-short": at(
        play_at_random(changes.finish(replace(_UNTIDY, earlier_wins=(1, 0, 2, 0, 0))), 1)
    ),
    "turn-entering": at(play(_REAL, "13356"), "?faces=44"),
    "turn-first": at(play(table(*FAMILY[:2]), "13356")),
    "turn": at(play(_EVENING, "5-3-- 25255")),
    "turn-last-roll": at(play(well_played(*SIX, turns=75), "11111 22222 13356")),
    "turn-joker": at(play(midgame(*WIDE, joker="forced", coach=True), "1--56 2---4 33333")),
    "turn-twelve": at(play(midgame(*TWELVE, mode=CLASSIC), "13356")),
    "turn-real-dice": at(play(_REAL, "13356")),
    "turn-correcting": at(play(_REAL, "13356"), "?correct=y"),
    "turn-refused": at(play(table(), "13356"), then=refused_roll),
    "turn-waiting": at(play(table(), "13356"), then=hanging),
    "turn-behind": left_behind("/play/tactics"),
    "home-behind": left_behind("/"),
    "working": drawn("working.html"),
    "invite": hosting,
    "lobby-apart": lambda phone: phone.page.goto("/play/tactics/new?with=apart"),
    "apart-awaited": awaited,
    "apart-next-game": next_game_waits,
    "apart-since": back_after_a_while(well_played(*SIX, turns=37)),
    "apart-iphone": on_an_iphone(as_guest(_EVENING, 2, others=(3,))),
    "join": as_guest(midgame(*FAMILY), path="join", then=unfold),
    "join-ended": as_guest(ended(*FAMILY), others=(), path="join"),
    "join-unknown": lambda phone: phone.page.goto("/join/ABCD-EFGH-JKMN"),
    "shared-your-turn": as_guest(_EVENING, 1),
    "shared-waiting": as_guest(_EVENING, 3, path="/invite", then=taken_over),
    "shared-waiting-turn": as_guest(play(_EVENING, "5-3-- 25255"), 3),
    "shared-devices": as_guest(_EVENING, 3, path="/invite"),
    "watch": as_guest(_EVENING),
    "watch-turn": as_guest(play(_EVENING, "5-3-- 25255")),
    "shared-away": drawn("party/away.html", cause=NO_ANSWER),
    "shelf-link": private_link,
    "shelf-switch": another_shelfs_link,
    "menu": at(play(table(), "13356"), then=lambda phone: phone.page.click("#menu")),
    "menu-languages": at(play(table(), "13356"), then=languages_shown),
    "home-languages": lambda phone: (phone.page.goto("/"), phone.page.click("#menu")),
    "keys": at(play(table(), "13356"), then=lambda phone: phone.page.keyboard.press("?")),
    "card": at(midgame(*FAMILY), "/card/2"),
    "players": at(midgame("Ann", BOT), "/players"),
    "hint": at(play(midgame(*FAMILY, coach=True), "23666"), "/hint"),
    "hint-box": at(play(table(coach=True), "11111 22222 12336"), "/hint"),
    "hint-why": at(play(table(coach=True), "33346"), "/hint", then=unfold),
    "hint-real-dice": at(play(_REAL, "13356"), "/hint"),
    "pass-chances": at(replace(_EVENING, coach=True), then=chances_shown),
    "pass-slip": at(
        play(table("Ann", BOT, coach=True), "66666 ch", "12345 ls"), "/chances", then=to_table
    ),
    "retry": at(ended(*FAMILY), "/retry/14/1"),
    "retry-tried": at(ended(*FAMILY), "/retry/14/1?roll=15"),
    "review-alone": at(ended("Ann", mode=CLASSIC), "/review"),
    "player": shelved("/stats/player?name=Ann"),
    "results": at(well_played(*FAMILY, turns=52)),
    "results-alone": alone_again,
    "results-hinted": at(replace(ended(*WIDE[:2]), hinted=frozenset({(0, 1)}))),
    "results-leaver": at(changes.join(changes.finish(changes.leave(_EVENING, 2)), Seat("Lucía"))),
    "results-six": at(ended("Grandma", "Grandpa", "Christopher", "Christine", "Mum", "Dad")),
    "results-twelve": at(ended(*TWELVE, mode=CLASSIC)),
    "review": at(ended(*FAMILY), "/review"),
    "review-unfolded": at(ended(*WIDE[:2]), "/review", then=unfold),
    "review-real-dice": at(replace(ended(), real_dice=True), "/review"),
    "shelf-empty": lambda phone: phone.page.goto("/games"),
    "shelf": shelved("/games"),
    "shelf-results": shelved("results"),
    "records": merged,
    "add-refused": refused_past_game,
    "import": imported(_YEARS, "/games/import"),
    "import-misread": previewed(
        "Date,Ann,Bob,Pot\n2021-12-25,245,198,5\n,200,210,5\nTotal,445,408"
    ),
    "import-question": previewed("Date,Ann\n03/04/2021,200"),
    "import-preview": previewed(_CARDS + "2021-12-26,Ann,200,7,1\nsoon,Bob,200,,"),
    "imported": imported(_YEARS, "/games"),
    "paper-results": imported(_CARDS),
    "records-years": imported(_YEARS, "/stats"),
    "player-totals": imported(_YEARS, "/stats/player?name=Ann"),
    **challenge_states.STATES,
}
