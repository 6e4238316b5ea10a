from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from casino.serving.frames import DirectFrames, text_frame


@pytest.mark.parametrize("size", [0, 123, 124, 65_533, 65_534, 200_000])
def test_a_text_frame_is_what_another_library_would_write(size):
    text = "é" + "x" * size
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def test_what_the_socket_has_no_room_for_is_queued_and_later_frames_wait_behind_it():
    wire, long_way = [], []

    def write_three(data):
        wire.append(data[:3])
        return 3

    def queue(data):
        wire.append(data)
        transport._tempDataLen += len(data)

    transport = SimpleNamespace(
        dataBuffer=b"", _tempDataLen=0, connected=True, writeSomeData=write_three, write=queue
    )
    socket = DirectFrames()
    socket.transport, socket.state, socket.send_queue = transport, socket.STATE_OPEN, []
    socket.client_addr, socket.sendMessage = None, lambda data, binary: long_way.append(data)
    socket.serverSend("first")
    socket.serverSend("second")
    assert (b"".join(wire), long_way) == (text_frame("first"), [b"second"])
