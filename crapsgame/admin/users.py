"""Accounts and groups. Whoever can edit these can make themselves anything, so only admins can."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from crapsgame.services.house.staff import FORMER_STAFF, PIT_BOSS
from crapsgame.services.people import accounts

from . import showing
from .base import ListGuards
from .casino_site import site
from .only_changes import ChangesModelForm, SavesOnlyChanges

_POWERS = ("is_active", "is_staff", "is_superuser", "groups")
_WORDING = {
    "is_active": ("May sign in", "Unticking it signs them out everywhere. Nothing is deleted."),
    "is_staff": ("Staff", "May open these pages. Ticking Admin or a group below sets this too."),
    "is_superuser": ("Admin", "May do everything here, including making other admins."),
    "groups": ("Groups", "A pit boss can set limits and moderate, and nothing else."),
}


def _is_admin(request: HttpRequest) -> bool:
    return request.user.is_active and request.user.is_superuser


class AdminsOnly(ListGuards):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_module_permission(self, request: HttpRequest) -> bool:
        return _is_admin(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_admin(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_admin(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_admin(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_admin(request)


class _OwnName(forms.ModelForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "User name"
        self.fields["username"].help_text = "Letters, digits and @ . + - _ with no spaces."

    def clean_username(self) -> str:
        """Signing in ignores capitals, so two names must differ by more than those."""
        typed: str = self.cleaned_data["username"]
        holder = accounts.find_user(typed)
        if holder and holder != self.instance:
            raise forms.ValidationError(f"There is already an account called {holder}.")
        return typed


class NewAccountForm(_OwnName, AdminUserCreationForm):
    pass


class AccountForm(_OwnName, ChangesModelForm, UserChangeForm[User]):
    pass


@admin.register(User, site=site)
class AccountAdmin(AdminsOnly, SavesOnlyChanges, auth_admin.UserAdmin[User]):
    form, add_form = AccountForm, NewAccountForm
    list_display = ("username", "role", "plays_as", "last_signed_in")
    list_filter = ()
    ordering = ("-is_superuser", "-is_staff", "username")
    search_fields = ("username",)
    search_help_text = "Account name"
    filter_horizontal = ()
    fieldsets = ((None, {"fields": ("username",)}), ("Role", {"fields": _POWERS}))
    add_fieldsets = (
        (None, {"fields": ("username", "password1", "password2")}),
        ("Role", {"fields": _POWERS[1:]}),
    )
    add_form_template = change_form_template = "admin/casino/account.html"
    change_user_password_template = "admin/casino/password.html"
    delete_confirmation_template = "admin/casino/account_delete.html"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        explanation = "Staff come first. Open an account to make it a pit boss or an admin."
        return super().changelist_view(request, {"title": "Accounts", "explanation": explanation})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": str(context["original"] or "Add an account"), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users = super().get_queryset(request).exclude(username=FORMER_STAFF)
        return users.select_related("player").prefetch_related("groups")

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        for name, (label, help_text) in _WORDING.items():
            if field := form.base_fields.get(name):
                field.label, field.help_text = label, help_text
                if obj == request.user:  # so the casino always keeps an admin
                    field.disabled, field.help_text = True, "Only another admin can change yours."
        return form

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            return db_field.formfield(widget=forms.CheckboxSelectMultiple)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_admin(request) and obj != request.user

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        has_powers = obj.is_superuser or form.cleaned_data["groups"]
        if has_powers and not obj.is_staff:
            if "is_staff" in form.changed_data:
                messages.info(request, f"{obj} is no longer staff, so can't open these pages.")
            elif {"is_superuser", "groups"} & set(form.changed_data):
                obj.is_staff = True
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nothing goes with an account, though Django would list its entries in the staff log."""
        return [str(each) for each in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        accounts.delete_account(obj)

    @admin.display(description="Role")
    def role(self, user: User) -> str:
        if not user.is_active:
            return "Can't sign in"
        if not user.is_staff:
            return "Player"
        groups = ", ".join(group.name for group in user.groups.all())
        return "Admin" if user.is_superuser else groups or "Staff"

    @admin.display(description="Plays as")
    def plays_as(self, user: User) -> str:
        player = getattr(user, "player", None)
        return showing.player_link(player) if player else " "

    @admin.display(description="Last signed in", ordering="last_login")
    def last_signed_in(self, user: User) -> str:
        return showing.when(user.last_login) if user.last_login else "Never"


# The permissions that these pages ask for. Django makes many more, which would do nothing.
_MEANINGFUL = (
    *("view_table", "add_table", "change_table", "set_limits", "view_tablechange"),
    *("view_player", "moderate", "grant_chips", "delete_player", "view_chatline"),
    *("view_transfer", "view_throw", "view_playerresult", "view_openbet", "view_logentry"),
    *("view_casino", "change_casino", "view_classroom", "change_classroom"),
)


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Permission) -> str:
        return obj.name


@admin.register(Group, site=site)
class GroupAdmin(AdminsOnly, SavesOnlyChanges):
    ordering = ("name",)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        explanation = f"{PIT_BOSS} is built in. For another mix of rights, add a group."
        return super().changelist_view(request, {"title": "Groups", "explanation": explanation})

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "permissions":
            choices = Permission.objects.filter(codename__in=_MEANINGFUL)
            advice = "To act on tables, players or chat, the group must also be able to view them."
            return PermissionsField(choices, required=False, help_text=advice)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> list[Any]:
        return ["name", "permissions" if self.has_change_permission(request, obj) else "rights"]

    @admin.display(description="Permissions")
    def rights(self, group: Group) -> str:
        return format_html_join("", "<div>{}</div>", group.permissions.values_list("name"))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_admin(request) and (obj is None or obj.name != PIT_BOSS)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)
