"""The TV, and a crowd to show on it, for browser tests and the screenshot script."""

from playwright.sync_api import expect

# What a viewer on a sofa would notice: scrolling, small print, and text that is cut or overlaps.
_FAULTS = """() => {
    const faults = [], boxes = [];
    const walker = document.createTreeWalker(document.querySelector(".tv"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, text = node.data.trim();
        if (!text || !parent.checkVisibility() || parent.closest(".visually-hidden")) continue;
        const range = document.createRange();
        range.selectNode(node);
        const shortened = parent.closest(".user-text, .tv-winners small, .tv-news, .awards b");
        const box = (shortened ?? range).getBoundingClientRect();
        const holder = parent.closest(".large-area, .large-words, li, .tv > *");
        const room = holder.getBoundingClientRect();
        if (parseFloat(getComputedStyle(parent).fontSize) < innerHeight / 45.1)
            faults.push(`"${text}" is small`);
        if (box.left < room.left - 1 || box.right > room.right + 1
            || box.top < 0 || box.bottom > innerHeight)
            faults.push(`"${text}" is cut`);
        if (parent.matches(".tv-standings b") && range.getClientRects().length > 1)
            faults.push(`"${text}" is on two lines`);
        for (const [other, those, its] of boxes)
            if (its !== holder && box.left < those.right - 2 && those.left < box.right - 2
                && box.top < those.bottom - 6 && those.top < box.bottom - 6)
                faults.push(`"${text}" covers "${other}"`);
        boxes.push([text, box, holder]);
    }
    const tv = document.querySelector(".tv");
    if (tv.scrollHeight > tv.clientHeight || tv.scrollWidth > tv.clientWidth)
        faults.push("It overflows");
    if (tv.querySelector("button, a, input")) faults.push("It has something to press");
    return faults;
}"""

_CROWD = """
from crapsgame.services.table.dispatch import locked
from tests.support.nights import Party
from tests.support.players import Sitter

party = Party({unit!r}, {length}, start=False, seats=100, real={real}, preset={preset!r})
party.everyone += [Sitter(party.table, name) for name in {names!r}]
with locked(party.table.id) as live:
    live.rename({title!r}, "a test")
print(party.table.code)
"""
_PLAY = """
import random
from crapsgame.models import Table
from tests.support.nights import Party

party, chance = Party.at(Table.objects.get(code={code!r})), random.Random(3)
party.ann.attempt("start_night")
spots = ["place_6", "place_8", "place_5", "place_9", "field", "come", "hard_8", "pass_odds"]
for dice in {throws!r}:
    for each in party.everyone:
        each.attempt("bet", spot="pass" if chance.random() < 0.85 else "dont_pass", cents=1000)
        for spot in chance.sample(spots + ["lay_4", "buy_10", "eleven"], 1):
            each.attempt("bet", spot=spot, cents=chance.choice((500, 1000, 3000)))
    if dice:
        party.throw(dice)
"""


def gather(
    server, names, unit="minutes", length=45, real=False, preset="casino", title="Game night"
):
    """A night that waits to start, with Ann, Bob, Cy and these. Returns the table's code."""
    return server.python(_CROWD.format(**locals()))


def play(server, code, throws, bet_on=False):
    """Everyone bets before each of these throws, and with `bet_on` after the last."""
    throws = [*throws, None] if bet_on else throws
    server.python(_PLAY.format(code=code, throws=throws))


class TvPage:
    def __init__(self, page, code=None):
        self.page, self.root = page, page.locator(".tv")
        if code:
            page.goto(f"/t/{code}/tv/")

    def shows(self, scene, *texts):
        expect(self.root).to_have_attribute("data-scene", scene)
        for text in texts:
            expect(self.root).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def faults(self):
        found = []
        for width, height in ((1920, 1080), (1280, 720)):
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate(
                "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
            )
            found += self.page.evaluate(_FAULTS)
        return found
