"""The channel layer of a single process."""

from time import monotonic

from channels import layers

SWEEP_SECONDS = 5


class InMemoryChannelLayer(layers.InMemoryChannelLayer):
    """Channels walks every group for each message, which makes a bet cost more with each table."""

    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if monotonic() - self._swept_at >= SWEEP_SECONDS:
            self._swept_at = monotonic()
            super()._clean_expired()  # type: ignore[misc]
