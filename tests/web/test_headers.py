def test_game_pages_are_never_stored_and_allow_nothing_from_outside(visitor):
    for page in (visitor.open(), visitor.start(), visitor.roll(), visitor.open("/nowhere")):
        policy = page.response.headers["Content-Security-Policy"]
        assert page.response.headers["Cache-Control"] == "no-store"
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_static_files_are_versioned_and_cached_long(visitor):
    address = visitor.open().select_one("script")["src"]
    with visitor.client.get(address) as response:
        assert "?v=" in address
        assert response.cache_control.max_age == 365 * 24 * 3600


def test_a_game_page_with_all_that_it_names_is_at_most_60_kb(visitor):
    visitor.start(*(letter * 20 for letter in "😀😁😂😃😄😅"), coach="y")
    page = visitor.roll()
    named = {tag.get("href") or tag["src"] for tag in page.select("link, [src]")}
    named |= {icon["src"] for icon in visitor.client.get("/manifest.webmanifest").json["icons"]}
    answers = [visitor.client.get(address, buffered=True) for address in named]
    assert all(address.startswith("/") for address in named)
    assert {answer.status_code for answer in answers} == {200}
    assert sum(len(answer.data) for answer in [page.response, *answers]) <= 60_000
