"""Small files through which the harness and the rig inside its servers talk."""

import json
import os
from contextlib import contextmanager
from pathlib import Path


class Orders:
    def __init__(self, home):
        self.folder = Path(home) / "orders"
        self.folder.mkdir(parents=True, exist_ok=True)

    def put(self, name, **content):
        draft = self.folder / f"{name}.{os.getpid()}.draft"
        draft.write_text(json.dumps(content))
        draft.replace(self.folder / name)

    @contextmanager
    def standing(self, name, **content):
        self.put(name, **content)
        try:
            yield
        finally:
            self.take(name)

    def read(self, name):
        try:
            return json.loads((self.folder / name).read_text())
        except FileNotFoundError:
            return None

    def take(self, name):
        """Reads and removes. Of several processes that try, one succeeds."""
        taken = f"{name}.{os.getpid()}.taken"
        try:
            (self.folder / name).replace(self.folder / taken)
        except FileNotFoundError:
            return None
        return self.read(taken)

    def tally(self, word):
        with (self.folder / "tally").open("a") as lines:
            lines.write(f"{word}\n")

    def tallied(self, word):
        path = self.folder / "tally"
        return path.read_text().split().count(word) if path.exists() else 0
