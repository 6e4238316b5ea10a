"""The address of a static file: its bundle if that is up to date, and a version to keep it by.

scripts/bundle writes static/built. A source edited since then is served as it stands.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.utils.encoding import filepath_to_uri

BUILT = "built/"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        if settings.DEBUG or not name:
            return super().url(name)
        return _address(self.base_url, name)


def fingerprint(content: bytes) -> str:
    """The same whichever line endings git gave the file."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


@cache
def _address(base_url: str, name: str) -> str:
    served = BUILT + name if _is_bundled(name) else name
    version = _version_of(served)
    return base_url + filepath_to_uri(served) + (f"?v={version}" if version else "")


def _is_bundled(name: str) -> bool:
    sources = json.loads(_read(f"{BUILT}sources.json") or "{}").get(name)
    return bool(sources) and all(_version_of(each) == built for each, built in sources.items())


@cache
def _version_of(name: str) -> str | None:
    content = _read(name)
    return None if content is None else fingerprint(content)


def _read(name: str) -> bytes | None:
    found = finders.find(name)
    return Path(found).read_bytes() if found and Path(found).is_file() else None
