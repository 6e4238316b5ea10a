"""The rulebook stated a second time, for one player, sharing no code with the engine.

Payouts are typed in as a dealer would know them. Tests play this and the engine side by side.
"""

import re
from fractions import Fraction as F
from math import floor

BOX = (4, 5, 6, 8, 9, 10)
EXTREMES = (2, 3, 11, 12)
TRUE = {2: F(6), 3: F(3), 4: F(2), 5: F(3, 2), 6: F(6, 5)}
PLACE = {2: F(11, 2), 3: F(11, 4), 4: F(9, 5), 5: F(7, 5), 6: F(7, 6)}
GRADED = {2: 1, 3: 2, 4: 3, 5: 4, 6: 5}
for by_number in (TRUE, PLACE, GRADED):
    by_number.update({14 - number: value for number, value in by_number.items()})
HORN_HIGH_OTHERS = {2: F(26, 5), 12: F(26, 5), 3: F(11, 5), 11: F(11, 5)}
PROPOSITIONS = {
    "any_7": {7: 4},
    "any_craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "twelve": {12: 30},
    "three": {3: 15},
    "eleven": {11: 15},
    "hi_lo": {2: F(29, 2), 12: F(29, 2)},
    "c_and_e": {2: 3, 3: 3, 12: 3, 11: 7},
    "horn": {2: F(27, 4), 12: F(27, 4), 3: 3, 11: 3},
    "horn_high_2": HORN_HIGH_OTHERS | {2: F(57, 5)},
    "horn_high_12": HORN_HIGH_OTHERS | {12: F(57, 5)},
    "horn_high_3": HORN_HIGH_OTHERS | {3: F(27, 5)},
    "horn_high_11": HORN_HIGH_OTHERS | {11: F(27, 5)},
    "world": {2: F(26, 5), 12: F(26, 5), 3: F(11, 5), 11: F(11, 5), 7: "push"},
}
COLLECTIONS = {"small": {2, 3, 4, 5, 6}, "tall": {8, 9, 10, 11, 12}}
COLLECTIONS["all"] = COLLECTIONS["small"] | COLLECTIONS["tall"]
KINDS = {
    **{spot: spot for spot in ("pass", "dont_pass", "come", "dont_come", "field", "fire")},
    **{f"{kind}_{n}": kind for kind in ("come", "place", "buy") for n in BOX + EXTREMES},
    **{f"{kind}_{n}": kind for kind in ("dont_come", "lay") for n in BOX},
    **dict.fromkeys(("pass_odds", "dont_pass_odds"), "odds"),
    **{f"come_odds_{n}": "odds" for n in BOX + EXTREMES},
    **{f"dont_come_odds_{n}": "odds" for n in BOX},
    **{f"big_{n}": "big" for n in (6, 8)},
    **{f"hard_{n}": "hard" for n in (4, 6, 8, 10)},
    **dict.fromkeys(PROPOSITIONS, "proposition"),
    **{f"hop_{a}_{b}": "hop" for a in range(1, 7) for b in range(a, 7)},
    **dict.fromkeys(COLLECTIONS, "all_tall_small"),
}
CENTRE = {"hard", "proposition", "hop", "fire", "all_tall_small"}
STAY_UP = {"pass", "dont_pass", "place", "buy", "lay", "big", "hard", "field", "proposition", "hop"}


def parts(spot):
    """ "come_odds_6" is ("come_odds", 6), and "field" is ("field", 0)."""
    match = re.fullmatch(r"(\w*(?:come|odds|place|buy|lay|big|hard))_(\d+)", spot)
    return (match[1], int(match[2])) if match else (spot, 0)


class Dealer:
    """Commands return a refusal's code, or None. `rules` and `limits` are read as plain values."""

    def __init__(self, rules, limits, bankroll, stay_up=True):
        self.rules, self.limits, self.bankroll, self.stay_up = rules, limits, bankroll, stay_up
        self.bets, self.calls, self.caps = {}, {}, {}
        self.point, self.made, self.seen, self.hand_begun = 0, set(), set(), False

    def offers(self, spot):
        if parts(spot)[1] in EXTREMES and not self.rules.crapless:
            return False
        if KINDS[spot] == "odds":
            flat = spot.replace("_odds", "")
            if not self.offers(flat) or self.caps.get(flat, self.limits.odds) == 0:
                return False
        return KINDS[spot] in self.rules.offered

    def is_open(self, spot):
        family, number = parts(spot)
        if self.rules.come_out_bets == "line_only" and not self.point:
            return spot in ("pass", "dont_pass")
        late = {
            "none": (),
            "put": ("pass", "come"),
            "any": ("pass", "come", "dont_pass", "dont_come"),
        }
        is_late = self.point and family in late[self.rules.late_bets]
        if family in ("pass", "dont_pass"):
            return not self.point or is_late
        if family in ("come", "dont_come") and number:
            return is_late
        if spot in ("come", "dont_come", "pass_odds", "dont_pass_odds"):
            return self.point
        if spot == "fire":
            return not self.hand_begun
        return spot not in COLLECTIONS or not self.seen

    def commission(self, spot, stake):
        family, number = parts(spot)
        if family == "lay":
            return floor(stake / TRUE[number] * F(5, 100))
        return floor(stake * F(5, 100)) if family == "buy" else 0

    def price(self, spot, stake):
        return stake + (self.commission(spot, stake) if self.rules.commission == "up_front" else 0)

    def minimum(self, spot):
        return self.limits.prop_minimum if KINDS[spot] in CENTRE | {"odds"} else self.limits.minimum

    def is_over_maximum(self, spot, stake):
        most = self.limits.prop_maximum if KINDS[spot] in CENTRE else self.limits.maximum
        if KINDS[spot] == "lay":
            stake = floor(stake / TRUE[parts(spot)[1]])
        return KINDS[spot] != "odds" and most is not None and stake > most

    def odds_cap(self, spot):
        flat, number = spot.replace("_odds", ""), parts(spot)[1] or self.point
        if flat not in self.bets or not number:
            return 0
        if self.caps[flat] is None:
            return 10**12
        most = self.bets[flat] * (GRADED[number] if self.caps[flat] == "3-4-5" else self.caps[flat])
        return floor(most * TRUE[number]) if spot.startswith("dont") else most

    def bet(self, spot, cents):
        if spot not in KINDS:
            return "unknown_spot"
        if not self.offers(spot):
            return "not_offered"
        if type(cents) is not int or not 0 < cents <= 10**12:
            return "bad_amount"
        if not self.is_open(spot):
            return "not_now"
        if KINDS[spot] == "odds" and spot.replace("_odds", "") not in self.bets:
            return "needs_flat_bet"
        before = self.bets.get(spot, 0)
        total = before + cents
        if total < self.minimum(spot):
            return "below_minimum"
        if self.is_over_maximum(spot, total):
            return "above_maximum"
        if KINDS[spot] == "odds" and total > self.odds_cap(spot):
            return "above_odds"
        if self.limits.limit and sum(self.bets.values()) + cents > self.limits.limit:
            return "above_limit"
        if self.price(spot, total) - self.price(spot, before) > self.bankroll:
            return "not_enough_chips"
        self._restake(spot, total)
        self.caps[spot] = self.limits.odds
        return None

    def take_down(self, spot, cents=None):
        if spot not in self.bets:
            return "no_such_bet" if spot in KINDS else "unknown_spot"
        cents = self.bets[spot] if cents is None else cents
        if type(cents) is not int or not 0 < cents <= self.bets[spot]:
            return "bad_amount"
        family, number = parts(spot)
        closed_side_bet = (spot == "fire" or spot in COLLECTIONS) and not self.is_open(spot)
        if (spot == "pass" and self.point) or (family == "come" and number) or closed_side_bet:
            return "contract_bet"
        if 0 < self.bets[spot] - cents < self.minimum(spot):
            return "below_minimum"
        self._restake(spot, self.bets[spot] - cents)
        odds = f"{family}_odds_{number}" if number else f"{family}_odds"
        if odds in self.bets:
            self._restake(odds, min(self.bets[odds], self.odds_cap(odds)))
        return None

    def call(self, spot, working):
        if spot not in self.bets:
            return "no_such_bet" if spot in KINDS else "unknown_spot"
        if KINDS[spot] not in ("place", "buy", "lay", "big", "hard", "odds"):
            return "cannot_call"
        self.calls[spot] = working
        return None

    def works(self, spot):
        if self.calls.get(spot) is not None:
            return self.calls[spot]
        return bool(self.point) or parts(spot)[0] not in self.rules.off_on_come_out

    def decide(self, spot, d1, d2):
        """What a win pays, or "lose", "push", "move" or "wait"."""
        rules, total, (family, number) = self.rules, d1 + d2, parts(spot)
        if spot in PROPOSITIONS:
            return PROPOSITIONS[spot].get(total, "lose")
        if spot == "field":
            pays = {2: rules.field_2, 12: rules.field_12, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1}
            return pays.get(total, "lose")
        if KINDS[spot] == "hop":
            hit = spot in (f"hop_{d1}_{d2}", f"hop_{d2}_{d1}")
            return (30 if d1 == d2 else 15) if hit else "lose"
        if spot in COLLECTIONS:
            if COLLECTIONS[spot] <= self.seen | {total}:
                return rules.all_pays if spot == "all" else rules.small_tall_pays
            return "lose" if total == 7 else "wait"
        if spot == "fire":
            if self.point and total == 7:
                return dict(zip((4, 5, 6), rules.fire_pays, strict=True)).get(
                    len(self.made), "lose"
                )
            sixth = total == self.point and self.made | {total} == set(BOX)
            return rules.fire_pays[2] if sixth else "wait"
        if family == "hard":
            if total == number and d1 == d2:
                return 7 if number in (4, 10) else 9
            return "lose" if total in (number, 7) else "wait"
        if "pass" in family:
            number = self.point
        if not number:
            if family.startswith("dont"):
                first = {2: 1, 3: 1, 12: 1, 7: "lose", 11: "lose"} | {rules.bar: "push"}
            else:
                first = (
                    {7: 1} if rules.crapless else {7: 1, 11: 1, 2: "lose", 3: "lose", 12: "lose"}
                )
            return first.get(total, "wait" if "pass" in family else "move")
        at_true_odds = "odds" in family or family in ("buy", "lay")
        ratio = PLACE[number] if family == "place" else TRUE[number] if at_true_odds else F(1)
        if family == "lay" or family.startswith("dont"):
            return {7: 1 / ratio, number: "lose"}.get(total, "wait")
        return {number: ratio, 7: "lose"}.get(total, "wait")

    def throw(self, d1, d2):
        total, moving, staying = d1 + d2, [], []
        for spot, stake in list(self.bets.items()):
            fate = self.decide(spot, d1, d2)
            if fate == "wait":
                continue
            if not self.works(spot):
                if KINDS[spot] == "odds":
                    self._restake(spot, 0)
            elif fate == "move":
                moving.append(spot)
            elif fate == "lose":
                self._restake(spot, 0)
                self.bankroll -= self.price(spot, stake)
            else:
                if fate != "push":
                    self.bankroll += floor(stake * fate) - self.commission(spot, stake)
                fits = stake >= self.minimum(spot) and not self.is_over_maximum(spot, stake)
                if self.stay_up and KINDS[spot] in STAY_UP and fits:
                    self.caps[spot] = self.limits.odds
                    staying.append(spot)
                else:
                    self._restake(spot, 0)
        for spot in sorted(staying):
            if self.limits.limit and sum(self.bets.values()) > self.limits.limit:
                self._restake(spot, 0)
        for spot in moving:
            self.bets[f"{spot}_{total}"] = self.bets.pop(spot)
            self.caps[f"{spot}_{total}"] = self.caps.pop(spot)
        self._move_the_puck(total)

    def _move_the_puck(self, total):
        self.hand_begun = True
        self.seen = set() if total == 7 else self.seen | {total}
        if self.point and total == 7:
            self.point, self.made, self.hand_begun = 0, set(), False
        elif total == self.point:
            self.point, self.made = 0, self.made | {total}
        elif not self.point and (total in BOX or (self.rules.crapless and total != 7)):
            self.point = total

    def _restake(self, spot, stake):
        self.bankroll += self.price(spot, self.bets.get(spot, 0)) - self.price(spot, stake)
        self.bets[spot] = stake
        if not stake:
            for by_spot in (self.bets, self.calls, self.caps):
                by_spot.pop(spot, None)
