"""A table under its lock. Its methods are the only way in which the table's row changes."""

from collections.abc import Callable, Iterable
from typing import Literal

from crapsgame.engine import Limits, Result, Rules, Throw
from crapsgame.engine.settings import as_data
from crapsgame.engine.steps import Step
from crapsgame.models import Player, Seat, Table, TableChange
from crapsgame.models.tables import TABLE_NAME_LENGTH

from ..books import fair_dice
from ..books.ledger import Reason
from ..books.replay import STEPS
from ..store import text
from . import events, frames
from .state import SeatState
from .stored import StoredTable

_PLACES_KEPT = 200
_MOVE_NAMES = {kind: name for name, kind in STEPS.items()}


class LiveTable(StoredTable):
    """Each method also keeps what its change needs: an event, a move to replay, a record."""

    def record(self, by: str, key: str, old: object, new: object) -> None:
        """Add a line to the admin's record of who changed what."""
        TableChange.objects.create(
            table=self.row, by=by, roll=self.row.roll, key=key, old=old, new=new
        )

    def note_activity(self) -> None:
        """A person has done something here."""
        self.row.active_at = self.now
        self.rest(False)

    def reread(self) -> None:
        """Have every hub read the table again, after its past has been edited."""
        self._news["reread"] = True

    def announce_chat(self, line: frames.ChatLine) -> None:
        self._news.setdefault("chat", []).append(line)

    # Seats

    def add_seat(self, seat: SeatState) -> None:
        self.seats[seat.player_id] = seat
        self.change_seat(seat)
        self.tell(events.SatDown(), seat)
        kept = self.row.timed_out_players
        self.row.timed_out_players = [each for each in kept if each != seat.player_id]
        self.note_activity()

    def change_seat(self, seat: SeatState, **values: object) -> None:
        name, away, sitting_out = seat.name, seat.away, seat.sitting_out
        for key, value in values.items():
            setattr(seat, key, value)
        self._changed_seats.add(seat.player_id)
        if seat.name != name:
            self.tell(events.Renamed(name), seat)
        if seat.away != away:
            self.tell(events.WentAway() if seat.away else events.CameBack(), seat)
        if seat.sitting_out != sitting_out:
            idle = seat.sitting_out == Seat.SittingOut.IDLE
            stopped = events.TookTooLong() if idle else events.SatOut()
            self.tell(stopped if seat.sitting_out else events.Rejoined(), seat)

    def drop_seat(self, seat: SeatState) -> None:
        del self.seats[seat.player_id]
        self._changed_seats.discard(seat.player_id)
        self._left.add(seat.player_id)
        if self.row.dealer_id == seat.player_id:
            self.row.dealer_id = None
        if self.row.shooter == seat.number:
            self.give_dice(None)

    def keep_place(self, seat: SeatState) -> None:
        """For someone who loses their seat by being away: a lock won't keep them out."""
        self.row.timed_out_players = [*self.row.timed_out_players, seat.player_id][-_PLACES_KEPT:]

    def keep_out(self, seat: SeatState, until: float | None) -> None:
        """With no time, until they are let back."""
        self.row.removed_players = self.row.removed_players | {str(seat.player_id): until}

    def let_back(self, player: Player) -> None:
        removed = dict(self.row.removed_players)
        if str(player.id) in removed:
            del removed[str(player.id)]
            self.row.removed_players = removed
            self.tell(events.LetBack(), SeatState(player.id, 0, player.name, self.now))

    def mute(self, seat: SeatState, muted: bool, by: str) -> None:
        """Kept on the table, so that leaving and coming back doesn't lift it."""
        if muted != (seat.player_id in self.row.muted_players):
            self.row.muted_players = sorted({*self.row.muted_players} ^ {seat.player_id})
            self.change_seat(seat)
            self.tell(events.Muted(muted, events.actor(by)), seat)

    def silence(self, seat: SeatState, muted: bool) -> None:
        """Follow the casino's own mute of this player."""
        if muted != seat.silenced:
            self.change_seat(seat, silenced=muted)
            self.tell(events.Muted(muted, "the house"), seat)

    # Chips

    def issue(self, player_id: int, cents: int, reason: Reason, note: str = "") -> None:
        """Hand a player chips from the cage."""
        self.ledger.move(player_id, cents, reason, note=note)
        self.engine.seat(player_id, self.ledger.purses[player_id].cents)

    def take_steps(self, player_id: int, steps: list[Step]) -> None:
        """Take them as a whole, and book what they cost or returned."""
        bankroll = self.bankroll(player_id)
        self.engine.apply(steps, player_id)
        spent = bankroll - self.bankroll(player_id)
        reason = Reason.BET if spent > 0 else Reason.RETURN
        self.ledger.move(player_id, abs(spent), reason, self.row.roll)
        self._moves += [[_MOVE_NAMES[type(step)], player_id, *step] for step in steps]

    def return_every_bet(self) -> None:
        """Contract bets too. A new hand begins."""
        self.load_all_chips()
        if next(iter(self.engine), None):
            self.tell(events.BetsReturned())
        if self.engine.game.state.hand_begun:
            self.row.hand += 1
        self.engine.start_afresh()
        self._moves.append(["afresh"])
        for player_id in self.loaded_players:
            returned = self.bankroll(player_id) - self.ledger.purses[player_id].cents
            self.ledger.move(player_id, returned, Reason.RETURN, self.row.roll)
            self.expected[player_id].clear()

    # Dice

    def give_dice(self, seat: SeatState | None) -> None:
        row = self.row
        row.shooter, row.waiting_since = seat.number if seat else None, None
        row.last_shooter = row.shooter or row.last_shooter

    def set_script(self, dice: list[list[int]]) -> None:
        if dice != self.row.script:
            self.row.script = dice
            self.tell(events.DiceSet(len(dice)))

    def take_scripted_dice(self) -> list[int]:
        dice, *self.row.script = self.row.script
        return list(dice)

    def reveal_secret(self) -> str:
        """The coming throw's secret. The next throw gets a new one."""
        secret, self.row.secret = self.row.secret, fair_dice.new_secret()
        self.row.commitment = fair_dice.commitment_to(self.row.secret)
        return secret

    def settle(self, dice: Throw, coming_down: Iterable[int]) -> list[Result]:
        """Ask the engine what the throw decides. The winners of `coming_down` don't stay up."""
        coming_down = set(coming_down)
        for player_id in self.loaded_players:
            stay_up = player_id not in coming_down
            self.engine.seat(player_id, self.bankroll(player_id), stay_up=stay_up)
        self._moves.append(["throw", dice.d1, dice.d2, sorted(coming_down)])
        return self.engine.throw(dice)

    def finish_throw(
        self, throw: frames.ThrowNews, results: list[tuple[int, str]], *, ends_hand: bool
    ) -> None:
        row, thrown = self.row, sum(throw["dice"])
        self._news |= {"throw": throw, "results": results}
        row.roll += 1
        row.bets_closed = False
        row.hand += ends_hand
        row.counts = [count + (total == thrown) for total, count in enumerate(row.counts, start=2)]
        row.betting_since, row.waiting_since, row.house_throws_at = self.now, None, None

    # Clocks

    def set_pace(self, seconds: int) -> None:
        if seconds != self.row.auto_seconds:
            self.tell(events.PaceSet(seconds))
        self.row.auto_seconds, self.row.house_throws_at = seconds, None

    def rest(self, on: bool) -> None:
        """Stop the bots' and the automatic throws, or let them go on after time to bet."""
        row = self.row
        if on != row.resting:
            row.resting = on
            self.tell(events.Resting(on))
            if not on:
                row.betting_since = row.betting_since and self.now

    def forget_rest(self) -> None:
        """Nothing would be thrown anyway, for a reason that has its own event."""
        self.row.resting = False

    def start_shooter_clock(self, at: float | None) -> None:
        self.row.waiting_since = at

    def throw_by_itself(self, at: float | None) -> None:
        self.row.house_throws_at = at

    def restart_clocks(self, moved: Callable[[float], float]) -> None:
        """After the computer's clock has jumped. Betting keeps the time that it had left."""
        row = self.row
        row.betting_since = row.betting_since and moved(row.betting_since)
        row.waiting_since = row.house_throws_at = None
        row.active_at = moved(row.active_at)

    def move_removals(self, moved: Callable[[float], float]) -> None:
        """Change when those that run out by themselves do so."""
        removed = self.row.removed_players
        self.row.removed_players = {who: until and moved(until) for who, until in removed.items()}

    def wake(self, at: float | None) -> None:
        self.row.due_at = at

    # A game night

    def change_night(self, event: events.Event | None, **columns: object) -> None:
        for name, value in columns.items():
            setattr(self.row, name, value)
        if event:
            self.tell(event)

    def make_host(self, seat: SeatState, by: str) -> None:
        self.record(by, "host", self.row.host_id, seat.player_id)
        # It is no longer the table to which the old host's "Play with bots" returns.
        self.row.host_id, self.row.purpose = seat.player_id, ""
        self.tell(events.BecameHost(), seat)
        self.reread()  # only a snapshot says who the host is

    # Settings

    def open(self, by: str) -> None:
        """Once, for a new row."""
        self._moves += [["rules", self.row.rules], ["limits", self.row.limits]]
        self.record(by, "opened", None, self.row.settings.as_data())
        self.note_activity()

    def rename(self, typed: str, by: str) -> None:
        name = text.tidy(typed, "table name", TABLE_NAME_LENGTH)
        if name != self.row.name:
            self.record(by, "name", self.row.name, name)
            self.row.name = name
            self.tell(events.TableRenamed(name))

    def set_status(self, status: Table.Status, by: str) -> None:
        row = self.row
        if row.status != status:
            self.record(by, "status", row.status, status.value)
            row.status = status.value
            self.tell(events.StatusChanged(status.value, events.actor(by)))
            if status == Table.Status.OPEN:
                self.note_activity()
                # The pause took nobody's time to bet.
                row.betting_since = row.betting_since and self.now

    def switch(self, key: Literal["locked", "chat"], on: bool, by: str) -> None:
        if getattr(self.row, key) != on:
            self.record(by, key, not on, on)
            setattr(self.row, key, on)
            self.tell(events.Switched(key, on, events.actor(by)))

    def set_number(self, key: events.NumberKey, value: int) -> None:
        if getattr(self.row, key) != value:
            setattr(self.row, key, value)
            self.tell(events.SettingChanged(key, value))

    def set_limits(self, limits: Limits, summary: str) -> None:
        self.engine.limits, self.row.limits = limits, as_data(limits)
        self._moves.append(["limits", self.row.limits])
        self.tell(events.LimitsChanged(summary))

    def await_rules(self, rules: Rules) -> None:
        self.row.pending_rules = None if rules == self.engine.game.rules else as_data(rules)

    def adopt_rules(self, rules: Rules, summary: str) -> None:
        self.engine.game.rules = rules
        self.row.rules, self.row.pending_rules = as_data(rules), None
        self._moves.append(["rules", self.row.rules])
        self.tell(events.RulesAdopted(summary))
