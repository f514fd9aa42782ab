"""What must fit on the screen in certain states. The test of every state calls these."""

from playwright.sync_api import expect

SIZES = {(360, 640): 44, (820, 1180): 60, (1280, 720): 44, (375, 553): 36, (844, 390): 36}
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


def advice_leaves_the_whole_table_on_screen(phone):
    assert not scrolls(phone)
    assert all(target["free"] for target in phone.page.evaluate(TARGETS))


def the_whole_sheet_and_roll_fit_between_turns(phone):
    for width, height in [(360, 640), (820, 1180), (1280, 720)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert not scrolls(phone)
        assert not scrolls(phone, "[data-sheet]")
        for part in ("[data-sheet] tfoot", "[data-roll]", ".band"):
            expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)


def the_scorepad_needs_no_scrolling_and_its_targets_are_large(phone):
    for (width, height), least in SIZES.items():
        phone.page.set_viewport_size({"width": width, "height": height})
        assert not scrolls(phone)
        for target in phone.page.locator("a.box, .points > *, .others button").all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= least


def with_twelve_seats_the_labels_stay_put_and_the_new_entry_is_in_view(phone):
    sheet, label = phone.page.locator("[data-sheet]"), phone.page.locator("tbody th").first
    for part in ("[data-latest]", "[data-sheet] [aria-current]"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)
    before = label.bounding_box()
    sheet.evaluate("it => it.scrollLeft = document.dir == 'rtl' ? -999 : 999")
    expect(phone.page.locator('[data-cell="12:chance"]')).to_be_in_viewport(ratio=0.9)
    assert (label.bounding_box(), scrolls(phone)) == (before, False)


def every_throw_of_a_roll_off_is_seen_and_the_highest_is_marked(phone):
    for throw in phone.page.locator("[data-roll-off]").all():
        expect(throw).to_be_in_viewport(ratio=0.99)
    assert phone.each(".highest", "data-roll-off") == phone.each("main", "data-turn-of")
    assert len(phone.each(".tied", "data-faces")) == 2


_BETWEEN_TURNS = ("bonuses", "last-round", "after-computer", "untidy", "rematch", "chances", "slip")
_SCOREPADS = ("rematch", "upper", "sum", "alike", "dice")
CHECKS = {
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
    "pass-twelve": with_twelve_seats_the_labels_stay_put_and_the_new_entry_is_in_view,
}
