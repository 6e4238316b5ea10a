"""The course writes `isAllowed` where this project writes `is_allowed`. Both name one method."""

import re


class CourseNames:
    """Keeps the two spellings together in a subclass, whichever of them it overrides."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = dict(vars(cls))
        for camel in dir(cls):
            if not re.fullmatch(r"[a-z]+([A-Z][a-z]+)+", camel):
                continue
            snake = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", camel)
            if camel in own and snake not in own and hasattr(cls, snake):
                setattr(cls, snake, own[camel])
            elif snake in own and camel not in own:
                setattr(cls, camel, own[snake])
