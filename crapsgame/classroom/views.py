"""Starting and joining a class, and the pages that hold its three screens."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from crapsgame.models import Classroom
from crapsgame.models.classes import KEPT_DAYS, SCHOOL_ID_LENGTH
from crapsgame.models.players import NAME_LENGTH
from crapsgame.services.classes import access, lifetime, roster, state
from crapsgame.services.lobby import questions, tables
from crapsgame.services.store.errors import Refusal
from crapsgame.web import throttle
from crapsgame.web.addresses import shareable_base
from crapsgame.web.same_for_all import render_shared
from crapsgame.web.site.visitor import visitor_of

from . import reports
from .lessons import LESSONS, lessons_of
from .real_dice import read_sheet

_SHOWN_BACK = 40

View = Callable[..., HttpResponseBase]


class _Door(NamedTuple):
    """All that a student's pages show of a class."""

    code: str
    ended: bool
    own_names: bool
    ask_id: bool

    @classmethod
    def of(cls, row: Classroom) -> "_Door":
        return cls(row.code, row.ended, row.own_names, row.ask_id)


def _of_class(view: View) -> View:
    """Gives the view the class in place of its code."""

    @never_cache
    @wraps(view)
    def found(request: HttpRequest, code: str, **more: str) -> HttpResponseBase:
        row = lifetime.find(code)
        return view(request, row, **more) if row else _not_found(request, code)

    return found


def for_teacher(view: View) -> View:
    @_of_class
    @wraps(view)
    def guarded(request: HttpRequest, row: Classroom, **more: str) -> HttpResponseBase:
        if access.is_teacher(request.session, row):
            return view(request, row, **more)
        return _teachers_only(request, row)

    return guarded


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("code", "").strip():
        return redirect("class", tables.read_code(typed) or "-")
    return _home(request)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    throttle.spend(request, "class")
    own_names, in_points = "own_names" in request.POST, "dollars" not in request.POST
    try:
        row = lifetime.start(
            visitor_of(request),
            own_names=own_names,
            in_points=in_points,
            ask_id="ask_id" in request.POST,
        )
    except Refusal:
        return _home(request, status=403)
    access.remember_teacher(request.session, row)
    return redirect("class-teach", row.code)


@require_safe
@_of_class
def student_page(request: HttpRequest, row: Classroom, homework: str = "") -> HttpResponse:
    if access.student_in(request.session, row):
        return _student_screen(request, row, homework)
    return _join_page(request, row)


@require_POST
@_of_class
def join(request: HttpRequest, row: Classroom) -> HttpResponse:
    if not access.student_in(request.session, row):
        throttle.spend(request, "guest")
        typed, typed_id = request.POST.get("name", ""), request.POST.get("school_id", "")
        try:
            access.join(request.session, row, typed, request.POST.get("ticket", ""), typed_id)
        except Refusal as refusal:
            status = 400 if refusal.code == "malformed" else 409
            return _join_page(
                request,
                row,
                status,
                error=refusal.message,
                typed=typed[:_SHOWN_BACK],
                typed_id=typed_id[:_SHOWN_BACK],
            )
    # A redirect would cost a third more requests just when a whole room is joining.
    return _student_screen(request, row)


@require_http_methods(["GET", "HEAD", "POST"])
@_of_class
def personal_code(request: HttpRequest, row: Classroom) -> HttpResponse:
    context: dict[str, Any] = {"classroom": row, "student": access.student_in(request.session, row)}
    if request.method != "POST":
        return render(request, "classroom/personal_code.html", context)
    throttle.spend(request, "personal_code")
    typed = request.POST.get("personal_code", "")
    try:
        access.remember_student(request.session, row, roster.find_by_code(row, typed))
    except Refusal as refusal:
        context |= {"error": refusal.message, "typed": typed[:_SHOWN_BACK]}
        return render(request, "classroom/personal_code.html", context, status=400)
    return redirect(row)


@require_safe
@_of_class
def regain(request: HttpRequest, row: Classroom, key: str) -> HttpResponse:
    if not access.is_teacher_key(row, key):
        return _teachers_only(request, row, wrong_key=True)
    access.remember_teacher(request.session, row)
    return redirect("class-teach", row.code)


@require_safe
@ensure_csrf_cookie
@for_teacher
def teacher_page(request: HttpRequest, row: Classroom) -> HttpResponse:
    base = shareable_base(request) or request.build_absolute_uri("/").rstrip("/")
    private_link = base + reverse("class-key", args=[row.code, row.teacher_key])
    context = {"private_link": private_link}
    return render(request, "classroom/teacher.html", _invitation(request, row) | context)


@require_safe
@for_teacher
def projector_page(request: HttpRequest, row: Classroom) -> HttpResponse:
    return render(request, "classroom/projector.html", _invitation(request, row))


@require_safe
@for_teacher
def plans(request: HttpRequest, row: Classroom) -> HttpResponse:
    lessons = [each for each in lessons_of(state.read(row.id, "")).values() if each.is_offered]
    return render(request, "classroom/plans.html", {"classroom": row, "lessons": lessons})


@require_safe
@for_teacher
def results(request: HttpRequest, row: Classroom, name: str) -> HttpResponseBase:
    return reports.download(row, name, request.GET.get("run", ""))


@require_POST
@for_teacher
def real_dice(request: HttpRequest, row: Classroom) -> HttpResponseBase:
    return read_sheet(request, row)


def _home(request: HttpRequest, status: int = 200) -> HttpResponse:
    context = {
        "why_not_start": questions.why_not(visitor_of(request), "start_class"),
        "lessons": LESSONS.values(),
        "classes": access.classes_of(request.session),
    }
    return render(request, "classroom/home.html", context, status=status)


def _student_screen(request: HttpRequest, row: Classroom, homework: str = "") -> HttpResponse:
    """What is the student's own comes by the socket."""
    context = {"classroom": _Door.of(row), "homework": homework}
    return render_shared(request, "classroom/student.html", context)


def _join_page(
    request: HttpRequest, row: Classroom, status: int = 200, **more: str
) -> HttpResponse:
    closed = roster.why_not_join(row)
    context = {
        "classroom": _Door.of(row),
        "closed": closed and closed.message,
        "name_length": NAME_LENGTH,
        "id_length": SCHOOL_ID_LENGTH,
        "teaches": access.is_teacher(request.session, row),
    }
    tokens = {"ticket": roster.new_ticket(), "csrf_token": get_token(request)}
    if more:
        return render(request, "classroom/join.html", context | tokens | more, status=status)
    return render_shared(request, "classroom/join.html", context, **tokens)


def _not_found(request: HttpRequest, code: str) -> HttpResponse:
    table = tables.find(code)
    if table and request.method == "GET" and table.kind != "class":
        return redirect(table)
    context = {"typed": tables.read_code(code)[:_SHOWN_BACK], "kept_days": KEPT_DAYS}
    return render(request, "classroom/not_found.html", context, status=404)


def _teachers_only(request: HttpRequest, row: Classroom, wrong_key: bool = False) -> HttpResponse:
    context = {"classroom": row, "wrong_key": wrong_key}
    return render(request, "classroom/teachers_only.html", context, status=403)


def _invitation(request: HttpRequest, row: Classroom) -> dict[str, Any]:
    base = shareable_base(request)
    # Typed without its scheme, a bare address is taken for plain HTTP.
    address = base and base.removeprefix("http://")
    return {"classroom": row, "address": address, "link": base and base + row.get_absolute_url()}
