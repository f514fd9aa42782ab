import pytest
from playwright.sync_api import expect

from tests.support.notation import play, table


def lefts(phone, selector):
    return [it.bounding_box()["x"] for it in phone.page.locator(selector).all()]


@pytest.mark.parametrize("language", ["ar"])
def test_arabic_reads_from_the_right_but_dice_keep_their_order(phone):
    phone.sit_at(play(table("Ann (1)", "سلمى", coach=True), "11111 23455"), "/hint")
    assert lefts(phone, ".card .lower") < lefts(phone, ".card .upper")
    for dice in ("[data-die]", "[value=large_straight] .die"):
        assert lefts(phone, dice) == sorted(lefts(phone, dice))
    expect(phone.page.locator("#hint bdi")).to_have_css("direction", "ltr")
    phone.move("[value=chance]")
    assert lefts(phone, "[data-player]") == sorted(lefts(phone, "[data-player]"), reverse=True)
    expect(phone.page.locator(".outcome bdi")).to_have_css("direction", "ltr")


@pytest.mark.parametrize("script", [True, False])
def test_the_menu_switches_the_language_in_mid_turn(make_phone, script):
    phone = make_phone(java_script_enabled=script)
    phone.sit_at(play(table(), "1--56 33346"))
    for target in ("#menu", "#language summary", "text=Deutsch"):
        phone.tap(target)
    expect(phone.page.locator("[value=small_straight]")).to_contain_text("Kleine Straße")
    assert (phone.faces, phone.held) == ("33346", "23")
    phone.move("[data-roll]")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize("language", ["de"])
def test_the_script_writes_dates_in_the_pages_language(phone):
    phone.sit_at(play(table(), "33346"))
    phone.move("[value=chance]")
    phone.page.goto("/games")
    day = phone.page.evaluate("new Date().toLocaleDateString('de', {dateStyle: 'medium'})")
    expect(phone.page.locator("time")).to_have_text(day)


@pytest.mark.parametrize("language", ["ar"])
def test_a_score_that_lands_in_the_last_column_leaves_the_labels_in_place(phone):
    phone.sit_at(play(table(real_dice=True), "12345 ls", "12345 ls"), "/sheet")
    sheet, label = phone.page.locator("[data-sheet]"), phone.page.locator("tbody th").first
    phone.page.evaluate("Promise.all(document.getAnimations().map(it => it.finished))")
    ends = [box["x"] + box["width"] for box in (sheet.bounding_box(), label.bounding_box())]
    assert ends[0] == pytest.approx(ends[1], abs=1)
