"""The casino's icon, written into the page: it is smaller than a request for it would be."""

from base64 import b64encode
from functools import cache

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
@cache
def icon() -> str:
    drawing = (settings.BASE_DIR / "static" / "favicon.svg").read_bytes()
    return f"data:image/svg+xml;base64,{b64encode(drawing).decode()}"
