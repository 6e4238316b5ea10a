"""Pages that a whole room asks for at once, drawn once."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape


def render_shared(
    request: HttpRequest, template: str, context: Mapping[str, Hashable], **tokens: str
) -> HttpResponse:
    """For a template that asks nothing of the request, and only prints the visitor's `tokens`."""
    if settings.DEBUG or get_messages(request):
        return render(request, template, {**context, **tokens})
    page = _with_gaps(template, tuple(context.items()), tuple(tokens))
    for name, token in tokens.items():
        page = page.replace(_gap(name), escape(token))
    return HttpResponse(page)


@lru_cache(maxsize=128)
def _with_gaps(
    template: str, context: tuple[tuple[str, Hashable], ...], tokens: tuple[str, ...]
) -> str:
    return render_to_string(template, dict(context) | {name: _gap(name) for name in tokens})


def _gap(name: str) -> str:
    return f"\0{name}\0"
