"""The `craps` command, which on SIGUSR1 does without the reach named in CRAPS_HOME/without."""

import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from casino.cli import main

ORDER = "without"

_in_force = ExitStack()


def _stock_ways() -> dict[str, Any]:
    """For each reach, a patch that puts the library's own way back."""
    from channels.layers import InMemoryChannelLayer
    from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol

    from casino.internals import daphne
    from casino.internals.frames import DirectFrames
    from casino.internals.intake import Intake
    from casino.internals.layer import OneProcessLayer
    from casino.internals.pages import Pages

    def with_own_options(factory: Any, _address: object) -> DirectFrames:
        protocol = DirectFrames()
        protocol.factory = factory
        return protocol

    return {
        "direct frames": patch.object(DirectFrames, "serverSend", WebSocketProtocol.serverSend),
        "kept threads": patch.object(Pages, "handle", lambda it, *asgi: it._stock.handle(*asgi)),
        "ready answers": patch.object(Intake, "answer_to", lambda *_: None),
        "turns": patch.object(Intake, "lets_in", lambda *_: True),
        "quiet handshakes": patch.object(WebSocketFactory, "buildProtocol", with_own_options),
        "the layer": patch.multiple(
            OneProcessLayer,
            group_send=InMemoryChannelLayer.group_send,
            _clean_expired=InMemoryChannelLayer._clean_expired,
        ),
        "the limit": patch.object(daphne, "MAX_REQUEST_BYTES", sys.maxsize),
    }


def _switch(*_: object) -> None:
    order = Path(os.environ["CRAPS_HOME"]) / ORDER
    _in_force.close()
    if reach := order.read_text():
        _in_force.enter_context(_stock_ways()[reach])
    order.unlink()


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _switch)
    main()
