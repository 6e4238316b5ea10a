from unittest.mock import Mock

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
    answer = Intake({b"/a.css?v=1": b"file"}, Mock()).answer_to(received)
    assert answer == (b"file" if is_answered else None)


def test_a_crowd_comes_in_a_few_a_turn_and_in_order():
    turns = []
    intake, crowd = Intake({}, turns.append), [Mock() for _ in range(3 * REQUESTS_A_TURN)]
    inside = [each for each in crowd if intake.lets_in(each)]
    assert all(each.stopReading.called != (each in inside) for each in crowd)
    for turn in (1, 2, 3):
        assert inside == crowd[: turn * REQUESTS_A_TURN]
        turns.pop()()
        called = (each for each in crowd if each.resumeProducing.called and each not in inside)
        inside += [each for each in called if intake.lets_in(each)]
    assert not turns
    assert intake.lets_in(Mock())
