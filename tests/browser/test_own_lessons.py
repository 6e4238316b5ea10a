"""A teacher's own questions and lessons, from the editor to the phones."""

import pytest
from playwright.sync_api import expect

from tests.support.class_pages import Phone, Teacher, overflow_of

LONG_QUESTION = ("Which of these would most surprise a careful gambler at the table? " * 3)[:200]
LONG_CHOICE = "A run of sevens that goes on for longer than anyone expects"


@pytest.mark.slow
def test_a_lesson_is_arranged_taken_and_interrupted_by_a_question(desktop, phone, axe):
    teacher = Teacher(desktop(reduced_motion="reduce", allow=["400"]))
    page, projector = teacher.page, teacher.open_projector()
    student = Phone(phone(reduced_motion="reduce"), teacher.code)
    page.get_by_role("link", name="Your own lessons").click()
    page.get_by_role("link", name="Make a lesson").click()
    page.get_by_label("The lesson’s title").fill("Sevens <b>")
    teacher.press("Multiple choice")
    page.get_by_label("The question").fill(LONG_QUESTION)
    for number in range(1, 7):
        if number > 2:
            teacher.press("Add a choice")
        page.get_by_label(f"Choice {number}", exact=True).fill(f"{number}{LONG_CHOICE}")
    page.get_by_label("Choice 2 is right").check()
    teacher.press("Slide")
    page.get_by_label("Its text").fill("\n".join([f"{LONG_CHOICE} most"] * 6))
    teacher.press("Move step 2 up")
    page.get_by_label("A built-in step").select_option("chance/pool")
    teacher.press("Add this built-in step")
    page.reload()
    expect(page.locator(".own-steps > li")).to_have_count(4)
    teacher.press("Save the lesson")
    expect(page.get_by_role("alert")).to_have_text("Type a title.")
    expect(page.get_by_label("The slide’s title")).to_be_focused()
    page.get_by_label("The slide’s title").fill(LONG_CHOICE[:50])
    axe(page)
    teacher.press("Save the lesson")
    expect(page.get_by_role("heading", name="Sevens <b>")).to_be_visible()
    axe(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert f'answer = "2{LONG_CHOICE}"' in download.value.path().read_text("utf-8")

    page.get_by_role("link", name="your controls").click()
    teacher.begin("Sevens <b>")
    for words in ("expects most", "0 of 1 have answered", "✓"):
        projector.shows(words)
        assert overflow_of(projector) == []
        if "answered" in words:
            student.choose(f"2{LONG_CHOICE}")
            teacher.next()
        teacher.next()

    teacher.unfold("Make up a question")
    page.get_by_label("The question").fill("What is the chance of a 7?")
    page.get_by_label("The right answer").fill("1/6")
    teacher.press("Done")
    student.page.get_by_label("Your answer").fill("0,167")
    student.press("Send my answer")
    student.shows("You said 0.167.")
    teacher.next(2)
    student.shows("The right answer", "right.")
    projector.shows("Were right")
    assert overflow_of(projector) == []
    axe(page)
    teacher.next()
    student.shows("rounds played")
