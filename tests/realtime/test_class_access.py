"""A class's sockets and orders, from every kind of person. See tests/support/access.py."""

import ast
from pathlib import Path

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from casino.asgi import application
from crapsgame import classroom
from crapsgame.classroom import conduct, routing
from crapsgame.classroom.lessons import LESSONS
from crapsgame.classroom.orders import Order
from crapsgame.services.classes import lifetime, roster, state
from tests.support.access import CLASS_ORDERS, ROLES, SOCKETS
from tests.support.cast import Cast

PATIENCE = 60
TEACHERS_ALONE = [kind for kind, senders in CLASS_ORDERS.items() if "student" not in senders]


def orders_in_the_source():
    """No schema lists them, so these are the words that `order.type` is compared with."""
    found = set(conduct._SWITCHES)
    for path in Path(classroom.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Compare) and ast.unparse(node.left) == "order.type":
                parts = node.comparators
            elif isinstance(node, ast.Match) and ast.unparse(node.subject) == "order.type":
                parts = [case.pattern for case in node.cases]
            else:
                continue
            leaves = (leaf for part in parts for leaf in ast.walk(part))
            found |= {leaf.value for leaf in leaves if isinstance(leaf, ast.Constant)}
    return found


def test_every_socket_and_order_has_an_expectation():
    assert orders_in_the_source() == set(CLASS_ORDERS), "See tests/support/access.py."
    walked = ["ws/t/CODE/", *(path.format(code="CODE")[1:] for path in SOCKETS)]
    for route in routing.websocket_application.routes:
        assert any(route.pattern.match(path) for path in walked), route


async def test_each_socket_opens_only_for_whom_it_should(floor):
    cast = await sync_to_async(Cast)()
    for path, allowed in SOCKETS.items():
        for role in ROLES:
            headers = [(b"cookie", cast.cookie(role).encode())]
            socket = WebsocketCommunicator(
                application, path.format(code=cast.classroom.code), headers
            )
            await socket.connect(PATIENCE)
            first = await socket.receive_output(PATIENCE)
            assert (first["type"] == "websocket.send") == (role in allowed), (path, role)
            if role in allowed and path.startswith("/ws/c/"):
                await socket.send_json_to({"type": "locked", "id": role, "value": True})
                while (frame := await socket.receive_json_from(PATIENCE)).get("id") != role:
                    pass
                assert frame["type"] == ("ack" if role == "teacher" else "refused")
            await socket.disconnect(timeout=PATIENCE)


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_step_takes_a_teachers_order_from_a_student(db, lesson):
    row = lifetime.start()
    student = roster.join(row.id)

    def order(kind, value, name):
        place = conduct.place_of(state.read(row.id))
        return Order(type=kind, id=name, place=place, value=value)

    conduct.direct(row.id, order("lesson", lesson, "open"))
    for step in range(len(LESSONS[lesson].steps)):
        conduct.direct(row.id, order("go", step, f"go {step}"))
        sample = order("", 1, "mine")
        orders = [sample.model_copy(update={"type": kind}) for kind in TEACHERS_ALONE]
        refusals = conduct.perform(row.id, [conduct.Request(student.id, each) for each in orders])
        assert {refusal and refusal.code for refusal in refusals} <= {"not_here"}, step
