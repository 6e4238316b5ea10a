"""Amounts and QR codes in templates."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from crapsgame.engine import money

register = template.Library()


@register.filter
def dollars(cents: int) -> str:
    return money.dollars(cents).replace("-", "\N{MINUS SIGN}")


@register.filter
def signed_dollars(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


@register.filter
def tone(cents: int) -> str:
    """The CSS class of a gain or a loss."""
    return "win" if cents > 0 else "loss" if cents < 0 else ""


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    drawing = segno.make_qr(url, error="m").svg_inline(light="#fff", omitsize=True, svgclass=None)
    shapes = mark_safe(drawing.removeprefix("<svg"))  # the address is in it only as squares
    return format_html('<svg class="qr" role="img" aria-label="{}"{}', label, shapes)
