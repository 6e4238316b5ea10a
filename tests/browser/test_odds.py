import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_the_odds_page_fits_and_warns_of_an_advantage(request, device, axe):
    page = request.getfixturevalue(device)()
    page.goto("/odds/")
    for preset in ("Casino", "Crapless", "Textbook"):
        page.get_by_role("link", name=preset).click()
        page.wait_for_url(f"**/?preset={preset.lower()}")
        width = page.evaluate("() => document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], preset
    page.get_by_text("7 bets favour the player").click()
    expect(page.get_by_text("Pass Line, made once the point is set")).to_be_visible()
    axe(page)


def test_a_tables_odds_lead_back_to_it(server, phone):
    code = server.table("Odds and ends")
    page = phone()
    page.goto(f"/t/{code}/odds/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Odds and ends")
    expect(page.get_by_role("link", name="Back to the table")).to_have_attribute(
        "href", f"/t/{code}/"
    )


def test_a_phone_says_which_figure_is_the_house_edge(phone):
    page = phone()
    page.goto("/odds/")
    label = "(cell) => getComputedStyle(cell, '::before').content"
    assert page.get_by_role("cell", name="1.41%").first.evaluate(label) == '"House edge"'
