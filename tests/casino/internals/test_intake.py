import asyncio
from functools import partial

import pytest

from casino.internals.intake import REQUESTS_A_TURN, Intake

GET = b"GET /a.css?v=1 HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip, deflate\r\n"


@pytest.mark.parametrize(
    ("received", "is_answered"),
    [
        (GET + b"\r\n", True),
        (GET + b"Connection: keep-alive\r\n\r\n", True),
        (GET, False),
        ((GET + b"\r\n") * 2, False),
        (GET + b"Connection: close\r\n\r\n", False),
        (GET + b"Connection: keep-alive, close\r\n\r\n", False),
        (GET + b"Content-Length: 3\r\n\r\n", False),
        (GET + b"Content-Length : 3\r\n\r\n", False),
        (GET + b"TRANSFER-ENCODING: chunked\r\n\r\n", False),
        (GET.replace(b"GET", b"HEAD") + b"\r\n", False),
        (GET.replace(b"gzip", b"gzip;q=0") + b"\r\n", False),
        (GET.replace(b"1.1", b"1.0") + b"\r\n", False),
    ],
)
def test_only_one_whole_and_ordinary_request_is_answered_from_memory(received, is_answered):
    answer = Intake({b"/a.css?v=1": b"file"}).answer_to(received)
    assert answer == (b"file" if is_answered else None)


async def test_a_crowd_comes_in_a_few_a_turn_and_in_order():
    intake, inside, crowd = Intake({}), [], range(4 * REQUESTS_A_TURN)
    for each in crowd:
        if intake.lets_in(partial(inside.append, each)):
            inside.append(each)
    sizes = {len(inside)}
    while len(inside) < len(crowd):
        await asyncio.sleep(0)
        sizes.add(len(inside))
    assert inside == [*crowd]
    assert sizes == {turn * REQUESTS_A_TURN for turn in (1, 2, 3, 4)}
    assert intake.lets_in(list)
