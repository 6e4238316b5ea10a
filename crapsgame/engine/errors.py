"""The two ways in which the engine says no."""


class InvalidBet(Exception):
    """A bet, take-down or call that the rules refuse. `code` is stable; the message may change."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InvalidSetting(ValueError):
    """A limit or house rule that is malformed or contradicts another. `key` names the setting."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key = key
        self.message = message

    def __str__(self) -> str:
        return self.message
