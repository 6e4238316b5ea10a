from django.urls import path

from . import (
    accounts,
    address_choice,
    history,
    history_csv,
    home,
    invite_and_standings,
    private_tables,
    starting,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby_fragment, name="lobby"),
    path("address/", address_choice.choose, name="choose-address"),
    path("go/", home.go, name="go"),
    path("play/", starting.play, name="play"),
    path("practice/", starting.practice, name="practice"),
    path("bots/", starting.with_bots, name="with-bots"),
    path("tables/new/", private_tables.new_table, name="new-table"),
    path("t/<code>/settings/", private_tables.table_settings, name="table-settings"),
    path("t/<code>/close/", private_tables.close_table, name="table-close"),
    path("t/<code>/invite/", invite_and_standings.invite_page, name="table-invite"),
    path("t/<code>/standings/", invite_and_standings.standings_page, name="table-standings"),
    path("history/", history.history_page, name="history"),
    path("history/csv/", history_csv.history_csv, name="history-csv"),
    path("account/", accounts.account, name="account"),
    path("account/sign-up/", accounts.sign_up, name="sign-up"),
    path("account/sign-in/", accounts.sign_in, name="sign-in"),
    path("account/sign-out/", accounts.sign_out, name="sign-out"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/delete/", accounts.delete, name="delete-account"),
]
