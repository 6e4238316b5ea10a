"""The channel layer of a single process, at a cost that doesn't grow with its tables."""

from contextlib import suppress
from time import monotonic
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

EXPIRY_CHECK_SECONDS = 5


class OneProcessLayer(InMemoryChannelLayer):
    _checked_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Channels starts a task for each member, although a send here never waits."""
        self.require_valid_group_name(group)
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        """Channels walks every group and channel, as each message is sent and again as it comes."""
        if monotonic() - self._checked_at >= EXPIRY_CHECK_SECONDS:
            self._checked_at = monotonic()
            super()._clean_expired()  # type: ignore[misc]
