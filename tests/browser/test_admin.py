import pytest
from playwright.sync_api import expect

from tests.support.table_page import TablePage

pytestmark = pytest.mark.slow

PASSWORD = "boxcars at midnight"
CAST = f"""
from django.contrib.auth.models import User
from crapsgame.services.house import table_controls
from tests.support.players import Sitter, configure, open_table

admin = User.objects.create_superuser("floor-admin", password="{PASSWORD}")
table = open_table()
ann = Sitter(table, "A rather long nickname")
ann.bet("pass", 1000)
ann.throw(3, 3)
ann.do("chat", text="Come on, six! " * 12)
configure(table, field_2=4)
table_controls.seat_bot(admin, table, "iron-cross")
print(table.id, ann.player.id, admin.id)
"""


@pytest.fixture(scope="module")
def ids(server):
    return server.python(CAST).split()


def signed_in(page):
    page.goto("/admin/")
    page.get_by_label("Username").fill("floor-admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The floor")
    return page


def open_form(admin, code):
    admin.goto(f"/admin/crapsgame/table/?q={code}")
    admin.locator("#result_list tbody a").click()
    expect(admin.locator("#verdict")).not_to_be_empty()


def test_a_minimum_changed_in_mid_hand_is_seen_at_the_table(server, ids, desktop, phone):
    code = server.table("Mid-hand")
    ann = TablePage(phone(reduced_motion="reduce"), code).join("Ann")
    while not ann.point:
        if not ann.chips("pass").count():
            ann.bet("pass")
        ann.throw()
    roll = ann.roll

    admin = signed_in(desktop())
    open_form(admin, code)
    admin.get_by_label("Minimum bet", exact=True).fill("$25")
    admin.get_by_role("button", name="Save changes").click()
    expect(admin.locator(".notice.success")).to_have_text("Saved. Minimum bet: $5 → $25.")

    expect(ann.page.locator(".news")).to_contain_text("New limits: Bets $25 to $1,000")
    ann.expect_bets(**{"pass": 5})
    ann.expect_roll(roll)
    expect(ann.root.get_by_text("$25 to $1,000").first).to_be_attached()
    ann.bet("field")  # a tap is raised to the minimum
    ann.expect_bets(**{"pass": 5, "field": 25})

    admin.get_by_role("link", name="Seats and bots").click()
    admin.get_by_role("link", name="Ann", exact=True).click()
    admin.get_by_role("button", name="Suspend").click()
    expect(ann.root).to_have_attribute("data-link", "signed_out")
    expect(ann.root).to_contain_text("You have been suspended from this casino")
    ann.expect_bets()
    expect(ann.root.locator(".purse, .rail-player, .join").locator("visible=true")).to_have_count(0)


def test_presets_fill_the_form_and_the_edges_and_faults_follow_it(ids, phone, axe):
    page = signed_in(phone())
    page.get_by_role("link", name="Open a table").tap()
    edges, preset = page.locator("#edges"), page.get_by_label("Preset")
    field_edge = edges.get_by_role("row").filter(has_text="Field")
    expect(field_edge).to_contain_text("2.78%")

    preset.select_option("textbook")
    expect(page.get_by_label("Field pays on 12")).to_have_value("2")
    expect(page.get_by_label("Fire", exact=True)).not_to_be_checked()
    expect(field_edge).to_contain_text("5.56%")
    expect(page.locator("#verdict")).to_have_text("7 bets favour the player")

    page.get_by_label("Line bets after the point").select_option("none")
    expect(preset).to_have_value("")
    expect(page.locator("#verdict")).to_have_text("No bet favours the player")

    maximum = page.get_by_label("Maximum bet", exact=True)
    maximum.fill("2")
    expect(page.locator("#id_maximum_error")).to_contain_text("can't be below the minimum ($5)")
    expect(maximum).to_have_attribute("aria-invalid", "true")
    axe(page)
    maximum.fill("2,000")
    expect(page.locator("#id_maximum_error")).to_be_empty()

    page.get_by_label("Table name", exact=True).fill("From a phone")
    page.get_by_role("button", name="Open the table").tap()
    expect(page.locator(".notice.success")).to_contain_text("From a phone is open")
    expect(field_edge).to_contain_text("5.56%")


def test_the_floor_keeps_up_by_itself(server, ids, desktop):
    page = signed_in(desktop())
    server.table("Opened meanwhile")
    expect(page.locator("#floor")).to_contain_text("Opened meanwhile")


def test_the_header_keeps_its_words_apart_on_a_phone(ids, phone):
    brand = signed_in(phone()).locator(".masthead .brand")
    assert brand.evaluate("brand => brand.scrollWidth <= brand.clientWidth")


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_every_page_is_accessible_and_fits_the_screen(ids, device, request, axe):
    table, player, user = ids
    page = request.getfixturevalue(device)()
    page.goto("/admin/")
    axe(page)
    signed_in(page)
    ours = [
        *("table", "player", "chatline", "transfer", "playerresult", "tablechange", "casino"),
        "classroom",
        *(f"table/{table}/{name}" for name in ("change", "seats", "close")),
        f"player/{player}/change",
    ]
    others = ["books", "auth/user", "auth/user/add", f"auth/user/{user}/change", "auth/group/add"]
    for path in ["", *(f"crapsgame/{p}/" for p in ours), *(f"{p}/" for p in others)]:
        assert page.goto(f"/admin/{path}").ok
        width = page.evaluate("() => document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], path
        if device == "desktop" or path.endswith(("seats/", "transfer/", "player/")):
            axe(page)  # on a phone, only what is laid out differently


@pytest.mark.parametrize(
    ("made", "path", "box"),
    [
        ("User.objects.create_user('bo').id", "/admin/auth/user/{}/change/", "is_active"),
        ("open_table().id", "/admin/crapsgame/table/{}/change/", "offered"),
    ],
)
def test_going_back_to_a_form_shows_what_is_saved_now(server, ids, phone, made, path, box):
    """Boxes that the browser put back as they were would be saved as changes."""
    imports = CAST.partition("\n\n")[0]
    path = path.format(server.python(f"{imports}\nprint({made})").strip())
    first = signed_in(phone())
    second = first.context.new_page()
    for page in (first, second):
        page.goto(path)
    first.goto("/admin/")
    second.locator(f"[name={box}]").first.uncheck()
    second.get_by_role("button", name="Save").first.click()
    expect(second.locator(".notice.success")).to_be_visible()
    first.go_back()
    first.wait_for_timeout(200)  # Chromium puts them back just after the page has loaded
    assert not first.locator(f"[name={box}]").first.is_checked()
