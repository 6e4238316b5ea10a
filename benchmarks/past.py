"""Gives a table a long past, through the services. It runs in the casino's own Django."""

from crapsgame.engine.steps import Place
from crapsgame.models import Table
from crapsgame.services.table import betting, dispatch, throwing

_THROWS_A_COMMIT = 2000


def play(code: str, throws: int, spots: tuple[str, ...] = ("field",)) -> None:
    """Whoever sits there bets a cent on each spot before every throw. It ends on a new hand."""
    table_id = Table.objects.get(code=code).id
    for start in range(0, throws, _THROWS_A_COMMIT):
        with dispatch.locked(table_id) as live:
            live.load_all_chips()
            for _ in range(min(_THROWS_A_COMMIT, throws - start)):
                for player_id in live.seats:
                    betting.apply_steps(live, player_id, [Place(spot, 1) for spot in spots])
                    live.add_command("bet", player_id, f"past {code} {live.row.roll}")
                throwing.throw(live)
                live.add_command("house")
            betting.return_everything(live)
