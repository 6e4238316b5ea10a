"""Looking into a class's frames."""


def blocks_in(value, kind):
    """Every block of this kind, however deep."""
    if isinstance(value, dict):
        own = [value] if value.get("kind") == kind else []
        return own + blocks_in(list(value.values()), kind)
    if isinstance(value, list):
        return [block for each in value for block in blocks_in(each, kind)]
    return []


def stat(frame, label):
    (found,) = (block for block in blocks_in(frame, "stat") if block["label"] == label)
    return found["value"]
