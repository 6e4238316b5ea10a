"""What a page with charts needs: plotly's script, served from its wheel, and inline styles."""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from csp.decorators import csp_update
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

PLOTLY_SCRIPT = "plotly.min.js"

View = TypeVar("View", bound=Callable[..., Any])


def chart_page(view: View) -> View:
    """Lets plotly style what it draws. For synchronous views."""
    return cast(View, csp_update({"style-src": ["'unsafe-inline'"]})(view))


def plotly_folder() -> Path:
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Charts need plotly: pip install plotly")
    return Path(spec.origin).parent / "package_data"


class PlotlyFinder(BaseFinder):
    """Finds that one file, and none of the data sets beside it."""

    def check(self, **kwargs: Any) -> Any:
        return []

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path != PLOTLY_SCRIPT:
            return []
        found = str(plotly_folder() / PLOTLY_SCRIPT)
        return [found] if find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        yield PLOTLY_SCRIPT, FileSystemStorage(plotly_folder())
