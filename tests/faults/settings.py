"""The project's settings, with the rig's tripwires on the database and the channel layer."""

import os

from django.db.backends.signals import connection_created

from casino.settings import *  # noqa: F403
from casino.settings import CHANNEL_LAYERS
from crapsgame.realtime import pacing
from tests.faults import rig

connection_created.connect(rig.watch)
CHANNEL_LAYERS["default"] = {
    # `craps serve --workers` looks for "Redis" in this name.
    "BACKEND": f"tests.faults.rig.Unreliable{'Redis' if 'REDIS_URL' in os.environ else ''}Layer",
    "CONFIG": {"real": CHANNEL_LAYERS["default"]},
}

if pulse := os.environ.get("FAULTS_PULSE"):
    pacing.HEARTBEAT_SECONDS, pacing.SILENCE_SECONDS = map(float, pulse.split())
