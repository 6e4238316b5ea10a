from playwright.sync_api import expect


def test_the_admin_asks_for_a_password_over_plain_http(phone):
    page = phone(allow=["404"])
    page.goto("/admin/")
    expect(page.locator("input[type=password]")).to_be_visible()
    assert page.evaluate("window.isSecureContext") is False
