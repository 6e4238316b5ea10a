"""Who may use each route and each socket message. Whatever is missing here fails the walk.

tests/web/test_access.py and tests/realtime/test_access.py try every line as every role, at one
table that `host` opened and where `player` sits, and at one class.
"""

from typing import NamedTuple

ROLES = ("stranger", "player", "host", "other_host", "pit_boss", "admin", "teacher", "student")

ANYONE = frozenset(ROLES)
NOBODY = frozenset()
HOST = frozenset({"host"})
SEATED = HOST | {"player"}
ADMIN = frozenset({"admin"})
STAFF = ADMIN | {"pit_boss"}
TEACHER = frozenset({"teacher"})
STUDENT = frozenset({"student"})
IN_CLASS = TEACHER | STUDENT
# In this cast only staff have accounts, and only these have a player of their own.
ACCOUNTS = STAFF
KNOWN = SEATED | STAFF | {"other_host"}


class Route(NamedTuple):
    """Who is let in by each method. Without `post`, a POST must change nothing for anyone."""

    get: frozenset = NOBODY
    post: frozenset | None = None
    form: dict | None = None


READ = Route(ANYONE)
OPEN = Route(ANYONE, ANYONE)
_TABLE = "admin/crapsgame/table/<object_id>"
_PLAYER = "admin/crapsgame/player/<object_id>"

# By the route's pattern, as urls.py spells it. A regular expression's group is just its <name>.
ROUTES = {
    "healthz": READ,
    "address/": Route(post=ANYONE),
    "setup/<token>/": Route(NOBODY, NOBODY),  # even a genuine link, once there is an admin
    "": READ,
    "lobby/": READ,
    "go/": READ,
    "odds/": READ,
    "play/": OPEN,
    "practice/": OPEN,
    "bots/": OPEN,
    "tables/new/": OPEN,
    "t/<code>/": READ,
    "t/<code>/join/": Route(post=ANYONE, form={"name": "Newcomer"}),
    "t/<code>/layout/": READ,
    "t/<code>/proofs/": READ,
    "t/<code>/odds/": READ,
    "t/<code>/drill/": Route(ANYONE, ANYONE),
    "t/<code>/invite/": READ,
    "t/<code>/standings/": READ,
    "t/<code>/tv/": READ,
    "t/<code>/roster/": READ,
    "t/<code>/nights/<int:number>/": READ,
    "t/<code>/nights/<int:number>/csv/": READ,
    "t/<code>/settings/": Route(HOST, HOST),
    "t/<code>/close/": Route(post=HOST),
    "history/": READ,
    "history/csv/": READ,
    "account/": Route(KNOWN, KNOWN, {"nickname": "Renamed"}),
    "account/sign-up/": OPEN,
    "account/sign-in/": OPEN,
    "account/sign-out/": Route(post=ANYONE),
    "account/password/": Route(ACCOUNTS, ACCOUNTS),
    "account/delete/": Route(KNOWN - STAFF, KNOWN - STAFF),
    "lab/": READ,
    "lab/run/": Route(post=ANYONE, form={"seed": "not a number"}),
    "lab/rounds/": READ,
    "lab/rounds/run/": Route(post=ANYONE, form={"seed": "not a number"}),
    "lab/builder/": READ,
    "lab/watch/": READ,
    "lab/trace/": Route(post=ANYONE, form={"seed": "not a number"}),
    "lab/dice/": Route(post=ANYONE),
    "lab/strategies/": READ,
    "lab/strategies/check/": Route(post=ANYONE),
    "class/": READ,
    "class/start/": Route(post=ANYONE),
    "class/check/": READ,
    "class/check/<token>/": READ,
    "class/check/<token>/<device>/": Route(post=ANYONE),
    "c/<code>/": READ,
    "c/<code>/join/": Route(post=ANYONE),
    "c/<code>/code/": Route(ANYONE, ANYONE, form={"personal_code": "wrong"}),
    "c/<code>/homework/<homework>/": READ,
    "c/<code>/key/<key>/": Route(NOBODY),  # with a wrong key
    "c/<code>/teach/": Route(TEACHER),
    "c/<code>/projector/": Route(TEACHER),
    "c/<code>/plans/": Route(TEACHER),
    "c/<code>/results/<name>.csv": Route(TEACHER),
    "c/<code>/lessons/": Route(TEACHER, TEACHER),
    "c/<code>/lessons/edit/": Route(TEACHER, TEACHER),
    "c/<code>/lessons/file/": Route(TEACHER),
    "c/<code>/dice/": Route(post=TEACHER, form={"text": "3 4"}),
    "admin/": Route(STAFF),
    "admin/login/": OPEN,
    "admin/logout/": Route(post=STAFF),
    "admin/password_change/": Route(STAFF, STAFF),
    "admin/password_change/done/": Route(STAFF),
    "admin/jsi18n/": Route(STAFF),
    "admin/autocomplete/": Route(NOBODY),
    "admin/r/<path:content_type_id>/<path:object_id>/": Route(NOBODY),
    "admin/<app_label>/": Route(STAFF),
    "admin/<url>": Route(NOBODY),
    "admin/floor/": Route(STAFF),
    "admin/books/": Route(ADMIN),
    "admin/crapsgame/table/": Route(STAFF),
    "admin/crapsgame/table/add/": Route(ADMIN, ADMIN, {"name": "New"}),
    "admin/crapsgame/table/edges/": Route(post=STAFF),
    f"{_TABLE}/change/": Route(STAFF, STAFF, {"minimum": "10"}),
    f"{_TABLE}/switch/": Route(post=ADMIN, form={"do": "pause"}),
    f"{_TABLE}/close/": Route(ADMIN, ADMIN),
    f"{_TABLE}/seats/": Route(STAFF),
    f"{_TABLE}/seats/remove/": Route(post=STAFF),
    f"{_TABLE}/bots/": Route(post=ADMIN, form={"strategy": "field"}),
    f"{_TABLE}/verify/": Route(ADMIN),
    "admin/crapsgame/classroom/": Route(ADMIN),
    "admin/crapsgame/classroom/<object_id>/end/": Route(ADMIN, ADMIN),
    "admin/crapsgame/player/": Route(STAFF),
    f"{_PLAYER}/change/": Route(STAFF),
    f"{_PLAYER}/moderate/": Route(post=STAFF, form={"do": "suspend"}),
    f"{_PLAYER}/chips/": Route(post=ADMIN),
    f"{_PLAYER}/erase/": Route(ADMIN, ADMIN),
    "admin/crapsgame/chatline/": Route(STAFF),
    "admin/crapsgame/tablechange/": Route(STAFF),
    "admin/crapsgame/transfer/": Route(ADMIN),
    "admin/crapsgame/throw/": Route(ADMIN),
    "admin/crapsgame/playerresult/": Route(ADMIN),
    "admin/crapsgame/openbet/": Route(ADMIN),
    "admin/crapsgame/casino/": Route(ADMIN, ADMIN, {"starting_cents": "5"}),
    "admin/admin/logentry/": Route(ADMIN),
    "admin/auth/user/": Route(ADMIN),
    "admin/auth/user/add/": Route(ADMIN, ADMIN),
    "admin/auth/user/<id>/password/": Route(ADMIN, ADMIN),
    "admin/auth/user/<path:object_id>/": Route(STAFF),  # only a redirect to the next
    "admin/auth/user/<path:object_id>/change/": Route(ADMIN, ADMIN, {"username": "renamed"}),
    "admin/auth/user/<path:object_id>/history/": Route(ADMIN),
    "admin/auth/user/<path:object_id>/delete/": Route(ADMIN, ADMIN, {"post": "yes"}),
    "admin/auth/group/": Route(ADMIN),
    "admin/auth/group/add/": Route(ADMIN, ADMIN, {"name": "New"}),
    "admin/auth/group/<path:object_id>/": Route(STAFF),  # only a redirect to the next
    "admin/auth/group/<path:object_id>/change/": Route(ADMIN, ADMIN, {"name": "Renamed"}),
    "admin/auth/group/<path:object_id>/history/": Route(ADMIN),
    "admin/auth/group/<path:object_id>/delete/": Route(ADMIN, ADMIN, {"post": "yes"}),
}

# By type: whose is accepted, and its keys. They are sent in this order, at a practice table.
# Staff have no powers on a socket.
TABLE_MESSAGES = {
    "sync": (ANYONE, {}),
    "ask": (ANYONE, {"spot": "pass", "cents": 500}),
    "seen": (ANYONE, {"seq": 0}),
    "wake": (ANYONE, {}),
    "bet": (SEATED, {"spot": "place_6", "cents": 1200}),
    "call": (SEATED, {"spot": "place_6", "working": False}),
    "take_down": (SEATED, {"spot": "place_6"}),
    "batch": (SEATED, {"steps": [{"type": "bet", "spot": "field", "cents": 500}]}),
    "shortcut": (SEATED, {"name": "clear"}),
    "ready": (SEATED, {"on": True}),
    "sit_out": (SEATED, {"on": False}),
    "stay_up": (SEATED, {"on": False}),
    "allow_chat": (HOST, {"on": True}),
    "chat": (SEATED, {"text": "Hello"}),
    "refill": (NOBODY, {}),  # nobody here is broke
    "pause": (HOST, {"on": False}),
    "lock": (HOST, {"on": True}),
    "mute": (HOST, {"seat": 2, "on": True}),
    "remove": (HOST, {"seat": 3}),
    "fresh_start": (HOST, {}),
    "auto_throw": (HOST, {"seconds": 0}),
    "set_dice": (HOST, {"dice": [[3, 4], [3, 4]]}),
    "throw": (HOST, {"seed": ""}),  # who is the shooter
    "pass_dice": (HOST, {}),
    "leave": (SEATED, {}),
    "add_bot": (HOST, {"strategy": "field"}),
}
# The same, at a private table with real dice that waits for its night to start.
NIGHT_MESSAGES = {
    "start_night": (HOST, {}),
    "extend_night": (HOST, {"by": 1}),
    "grant": (HOST, {"seat": 2, "amount": 500}),
    "no_more_bets": (HOST, {"on": True}),
    "name_dealer": (HOST, {"seat": 2}),
    "real_throw": (frozenset({"player"}), {"dice": [3, 4]}),  # who is now the dealer
    "end_night": (HOST, {}),
    "play_again": (HOST, {}),
    "let_back": (NOBODY, {"player": 1}),  # nobody here has been removed
    "hand_over": (HOST, {"seat": 2}),
}

# Who can open each socket besides a table's, by its address.
SOCKETS = {
    "/ws/c/{code}/student/": STUDENT,
    "/ws/c/{code}/student/chance/": STUDENT,
    "/ws/c/{code}/teacher/": TEACHER,
    "/ws/c/{code}/projector/": TEACHER,
    "/ws/class/check/": ANYONE,
}
# Whose each of a class's orders is, at the steps that take it.
CLASS_ORDERS = {
    **dict.fromkeys(("vote", "predict", "round", "pick", "build"), STUDENT),
    **dict.fromkeys(("lesson", "go", "stage", "restart", "end", "erase"), TEACHER),
    **dict.fromkeys(("paused", "locked", "own_names", "chat", "ranking"), TEACHER),
    **dict.fromkeys(("simulated", "rename", "remove", "restore"), TEACHER),
    **dict.fromkeys(("choose", "rest", "rules", "script", "again", "real_dice"), TEACHER),
    **dict.fromkeys(("settings", "pace", "shooter", "reset"), TEACHER),
    **dict.fromkeys(("ask_id", "set_id", "keep", "assign", "close_homework"), TEACHER),
    **dict.fromkeys(("ask", "ask_saved", "show_question"), TEACHER),
    **dict.fromkeys(("throw", "retry"), IN_CLASS),
}
