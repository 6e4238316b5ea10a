from django.apps import AppConfig


class CrapsgameConfig(AppConfig):
    name = "crapsgame"
    verbose_name = "Casino"
