import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.core.management.sql import emit_post_migrate_signal

from crapsgame.models import Player, Transfer
from crapsgame.services.house.staff import PIT_BOSS
from tests.support.players import Sitter, open_table
from tests.support.staff import Staff
from tests.support.visitors import PASSWORD

USERS = "/admin/auth/user/"


@pytest.fixture
def group():
    return Group.objects.get(name=PIT_BOSS)


def test_migrating_gives_the_pit_boss_group_exactly_its_permissions(group):
    group.permissions.set(Permission.objects.filter(codename="grant_chips"))
    emit_post_migrate_signal(0, False, "default")
    assert set(group.permissions.values_list("codename", flat=True)) == {
        *("set_limits", "moderate"),
        *("view_table", "view_tablechange", "view_player", "view_chatline"),
    }


def test_the_pit_boss_group_cannot_be_changed_or_deleted(admin, group):
    assert "Can set a table's limits" in admin.read(f"/admin/auth/group/{group.id}/change/")
    assert admin.post(f"/admin/auth/group/{group.id}/change/", name="x").status_code == 403
    assert admin.post(f"/admin/auth/group/{group.id}/delete/", post="yes").status_code == 403


def test_ticking_the_group_is_enough_to_make_a_pit_boss(admin, group):
    form = admin.form(f"{USERS}add/")
    form.save(username="pat", password1=PASSWORD, password2=PASSWORD, groups=group.id)
    pat = User.objects.get(username="pat")
    assert pat.is_staff and pat.has_perm("crapsgame.set_limits") and pat.check_password(PASSWORD)
    admin.form(f"{USERS}{pat.id}/change/").save(is_staff=[])
    assert not User.objects.get(username="pat").is_staff


def test_staff_who_hold_every_permission_still_cannot_raise_themselves(admin, group):
    sam = Staff.allowed(*Permission.objects.values_list("codename", flat=True))
    raised = {"username": "sam", "is_active": "on", "is_staff": "on", "is_superuser": "on"}
    password = {"password1": PASSWORD, "password2": PASSWORD}
    for path, fields in {
        f"{USERS}{sam.user.id}/change/": raised,
        f"{USERS}add/": raised | password | {"username": "twin"},
        f"{USERS}{admin.user.id}/password/": password,
        f"{USERS}{admin.user.id}/delete/": {"post": "yes"},
        "/admin/auth/group/add/": {"name": "Mine"},
    }.items():
        assert sam.get(path).status_code == sam.post(path, **fields).status_code == 403
    assert User.objects.get(is_superuser=True).password == admin.user.password


def test_an_admin_cannot_lock_themselves_out(admin):
    admin.post(f"{USERS}{admin.user.id}/change/", username="ada2")
    me = User.objects.get()
    assert (me.username, me.is_active, me.is_staff, me.is_superuser) == ("ada2", True, True, True)
    assert admin.post(f"{USERS}{me.id}/delete/", post="yes").status_code == 403


def test_an_admin_sets_a_new_password(admin, boss):
    admin.form(f"{USERS}{boss.user.id}/password/").save(password1=PASSWORD, password2=PASSWORD)
    assert User.objects.get(id=boss.user.id).check_password(PASSWORD)


def test_deleting_an_account_keeps_what_it_played_and_what_it_did_as_staff(admin, boss):
    table = open_table()
    pat = Sitter(table, player=Player.objects.get(user=boss.user))
    pat.bet("pass", 1000)
    pat.throw(3, 3)
    boss.change(table, minimum="25")
    transfers = list(Transfer.objects.values())

    admin.post(f"{USERS}{boss.user.id}/delete/", post="yes")
    assert not User.objects.filter(username="pat").exists()
    assert list(Transfer.objects.values()) == transfers and pat.bets == {"pass": 1000}
    assert Player.objects.get(id=pat.player.id).name == "Former player"
    assert table.changes.get(key="minimum").by == "pat"
    assert "(former staff) Test table pat: Minimum bet: $5 → $25" in admin.read(
        "/admin/admin/logentry/"
    )
    assert "former staff" not in admin.read(USERS)


def test_the_staff_log_outlives_an_account_however_it_is_deleted(boss):
    boss.change(open_table(), minimum="25")
    User.objects.filter(username="pat").delete()
    entry = LogEntry.objects.get()
    assert entry.change_message.startswith("pat: ") and not entry.user.is_active


def test_staff_sign_in_with_their_name_in_any_case(client):
    User.objects.create_superuser("ada", password=PASSWORD)
    client.post("/admin/login/", {"username": " ADA", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(("held", "typed"), [("Marge", "marge"), ("Émile", "éMILE")])
def test_no_account_gets_anothers_name_in_other_capitals(admin, boss, held, typed):
    User.objects.create_user(held)
    renamed = admin.form(f"{USERS}{boss.user.id}/change/").save(username=typed)
    added = admin.post(f"{USERS}add/", username=typed, password1=PASSWORD, password2=PASSWORD)
    for response in (renamed, added):
        assert f"There is already an account called {held}." in response.text
    assert not User.objects.filter(username=typed).exists()


def test_an_account_can_change_its_own_capitals(admin, boss):
    admin.form(f"{USERS}{boss.user.id}/change/").save(username="Pat")
    assert User.objects.get(id=boss.user.id).username == "Pat"


def test_saving_an_account_puts_back_nothing_that_changed_while_its_form_was_open(admin, boss):
    path, extra = f"{USERS}{boss.user.id}/change/", Group.objects.create(name="Clerks")
    stale = admin.form(path)
    admin.form(path).save(is_active=[], groups=[extra.id])
    admin.form(f"{USERS}{boss.user.id}/password/").save(password1=PASSWORD, password2=PASSWORD)
    assert "Someone else" not in stale.save(username="patricia").text
    pat = User.objects.get(username="patricia")
    assert not pat.is_active and pat.check_password(PASSWORD)
    assert list(pat.groups.all()) == [extra]
    assert LogEntry.objects.latest("id").get_change_message() == "Changed User name."


def test_a_form_that_comes_back_with_a_fault_still_saves_only_its_own_changes(admin, boss):
    path = f"{USERS}{boss.user.id}/change/"
    stale = admin.form(path)
    admin.form(path).save(is_active=[])
    faulty = stale.save(username="ada", is_superuser="on")
    stale.values = {}
    stale.feed(faulty.text)
    stale.save(username="pat")
    pat = User.objects.get(username="pat")
    assert (pat.is_active, pat.is_superuser) == (False, True)


def test_the_later_of_two_new_names_stands_and_its_admin_is_told(admin, boss):
    first, second = (admin.form(f"{USERS}{boss.user.id}/change/") for _ in range(2))
    first.save(username="patty")
    assert "Someone else changed User name" in second.save(username="patricia").text
    assert User.objects.get(id=boss.user.id).username == "patricia"


def test_each_box_of_a_group_is_a_change_of_its_own(admin):
    ids = dict(Permission.objects.values_list("codename", "id"))
    admin.form("/admin/auth/group/add/").save(name="Clerks", permissions=[ids["grant_chips"]])
    clerks = Group.objects.get(name="Clerks")
    clerks.permissions.add(ids["add_session"])  # the page has no box for it
    first, second = (admin.form(f"/admin/auth/group/{clerks.id}/change/") for _ in range(2))
    first.save(name="Cage", permissions=[ids["view_player"]])
    second.save(permissions=[ids["grant_chips"], ids["view_table"]])
    held = Group.objects.get(name="Cage").permissions.values_list("codename", flat=True)
    assert set(held) == {"view_player", "view_table", "add_session"}
