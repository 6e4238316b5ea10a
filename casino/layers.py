"""The channel layer of a single process."""

from contextlib import suppress
from time import monotonic
from typing import Any

from channels import layers
from channels.exceptions import ChannelFull

SWEEP_SECONDS = 5


class InMemoryChannelLayer(layers.InMemoryChannelLayer):
    """Channels walks every group for each message, which makes a bet cost more with each table."""

    _swept_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Channels starts a task for each member, although a send here never waits."""
        self.require_valid_group_name(group)
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        if monotonic() - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = monotonic()
            super()._clean_expired()  # type: ignore[misc]
