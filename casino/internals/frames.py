"""A shorter way from a text frame to its socket."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_WHOLE_TEXT_FRAME = 0x81


class DirectFrames(WebSocketProtocol):  # type: ignore[misc]
    """Twisted buffers each frame, asks the kernel whether the socket has room, and writes later.

    That costs several times the write itself, and there nearly always is room.
    """

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if binary or self.state != self.STATE_OPEN or not self._has_nothing_queued():
            super().serverSend(content, binary)
            return
        write_now(self.transport, text_frame(content))

    def _has_nothing_queued(self) -> bool:
        # These are Twisted's own buffers. Should it rename them, frames take the long way.
        transport = self.transport
        buffered = getattr(transport, "dataBuffer", True) or getattr(transport, "_tempDataLen", 1)
        return not buffered and not self.send_queue and transport.connected


def write_now(transport: Any, data: bytes) -> None:
    """For a connection that has nothing queued."""
    written = transport.writeSomeData(data)
    # Anything but a count is a lost connection, which Twisted's own write will meet too.
    if rest := data[written:] if isinstance(written, int) else data:
        transport.write(rest)


def text_frame(text: str) -> bytes:
    """Unmasked and uncompressed, by RFC 6455, section 5.2."""
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT_FRAME, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", _WHOLE_TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT_FRAME, 127, size) + payload
