"""What must fit on the screen in certain states. The test of every state calls these."""

from playwright.sync_api import expect

# By the window's size, the least size of anything that is tapped in a turn.
UPRIGHT = {(360, 640): 44, (820, 1180): 60, (1280, 720): 44, (375, 553): 36}
SIDEWAYS = {(844, 390): 36, (640, 360): 36, (568, 320): 32, (800, 280): 28}
SIZES = UPRIGHT | SIDEWAYS
IN_SIGHT = """it => {
    const {left, right, top} = it.getBoundingClientRect();
    return [left + 2, right - 2].every(x => it.contains(document.elementFromPoint(x, top + 4)));
}"""
TARGETS = """[
    ...document.querySelectorAll("[data-die], [data-roll], button[name=box], [data-enter]")
].map(it => {
    const box = it.getBoundingClientRect();
    const middle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return {...box.toJSON(), free: it.contains(middle), whole: it.scrollWidth <= it.clientWidth};
})"""


def scrolls(phone, selector="html"):
    return phone.page.locator(selector).evaluate(
        "it => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth"
    )


def the_familys_figures_stand_under_their_headings(phone):
    edges = "cells => cells.map(it => Math.round(it.getBoundingClientRect().left))"
    for width in (320, 375, 414, 600):
        phone.resize(width, 640)
        headings, figures = (
            phone.page.locator(f".family {it} > :not(:first-child)").evaluate_all(edges)
            for it in ("thead tr", "tbody tr:first-child")
        )
        assert (headings, len(set(figures))) == (figures, 6)


def advice_leaves_the_whole_table_on_screen(phone):
    for width, height in [(360, 640), (640, 360)]:
        phone.resize(width, height)
        assert not scrolls(phone)
        assert all(target["free"] for target in phone.page.evaluate(TARGETS))


def the_whole_sheet_and_roll_fit_between_turns(phone):
    for width, height in [(360, 640), (820, 1180), (1280, 720)]:
        phone.resize(width, height)
        assert not scrolls(phone)
        assert not scrolls(phone, "[data-sheet]")
        for part in ("[data-sheet] tfoot", "[data-roll]", ".band"):
            expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)
    roll_and_the_totals_are_in_view_on_small_screens(phone)


def roll_and_the_totals_are_in_view_on_small_screens(phone):
    for width, height in [*SIDEWAYS, (375, 553)]:
        phone.resize(width, height)
        for part in ("tfoot tr:first-child th", "[data-roll]", "[data-sheet] [aria-current]"):
            expect(phone.page.locator(part), f"{part} at {width}").to_be_in_viewport(ratio=0.95)
    # Only two bonuses in one turn need the pictures' room.
    for picture in phone.page.locator(".pass:not(:has(.cheer + .cheer)) .lower th .dice-row").all():
        expect(picture).to_be_visible()


def the_scorepad_needs_no_scrolling_and_its_targets_are_large(phone):
    for (width, height), least in SIZES.items():
        phone.resize(width, height)
        assert not scrolls(phone)
        for target in phone.page.locator("a.box, .points > *, .others button").all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= least


def with_twelve_seats_the_labels_stay_put_and_the_new_entry_is_in_view(phone):
    sheet, label = phone.page.locator("[data-sheet]"), phone.page.locator("tbody th").first
    for part in ("[data-latest]", "[data-sheet] [aria-current]"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)
    expect(phone.page.locator(".more")).to_be_visible()
    before = label.bounding_box()
    sheet.evaluate("it => it.scrollLeft = document.dir == 'rtl' ? -999 : 999")
    expect(phone.page.locator('[data-cell="12:chance"]')).to_be_in_viewport(ratio=0.9)
    assert (label.bounding_box(), scrolls(phone)) == (before, False)


def the_next_player_is_in_view_though_the_last_score_is_far_from_them(phone):
    for width, height in [(360, 640), (320, 568), *SIDEWAYS]:
        phone.resize(width, height)
        assert phone.page.locator("[data-sheet] [aria-current]").evaluate(IN_SIGHT)


def every_throw_of_a_roll_off_is_seen_and_the_highest_is_marked(phone):
    for throw in phone.page.locator("[data-roll-off]").all():
        expect(throw).to_be_in_viewport(ratio=0.99)
    assert phone.each(".highest", "data-roll-off") == phone.each("main", "data-turn-of")
    assert len(phone.each(".tied", "data-faces")) == 2


_BETWEEN_TURNS = ("bonuses", "last-round", "after-computer", "untidy", "rematch", "chances", "slip")
_SCOREPADS = ("rematch", "upper", "sum", "alike", "dice", "doubt", "amended")
CHECKS = {
    "records-years": the_familys_figures_stand_under_their_headings,
    **dict.fromkeys(
        ["hint", "hint-box", "hint-real-dice", "retry-tried"],
        advice_leaves_the_whole_table_on_screen,
    ),
    **dict.fromkeys(
        ["pass", *(f"pass-{it}" for it in _BETWEEN_TURNS)],
        the_whole_sheet_and_roll_fit_between_turns,
    ),
    **dict.fromkeys(
        ["scorepad", *(f"scorepad-{it}" for it in _SCOREPADS)],
        the_scorepad_needs_no_scrolling_and_its_targets_are_large,
    ),
    **dict.fromkeys(
        ["pass-roll-off", "pass-roll-off-twelve"],
        every_throw_of_a_roll_off_is_seen_and_the_highest_is_marked,
    ),
    **dict.fromkeys(
        ["pass-eight", "pass-six-again"],
        the_next_player_is_in_view_though_the_last_score_is_far_from_them,
    ),
    "pass-twelve": with_twelve_seats_the_labels_stay_put_and_the_new_entry_is_in_view,
}
