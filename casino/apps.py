from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import pre_migrate


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino.forwarding import check_proxy_settings
        from casino.serving import heap
        from casino.storage.upgrade import back_up_first

        heap.share_between_threads()  # every worker and every way of serving passes here
        checks.register(check_proxy_settings, checks.Tags.security)
        # The signal comes once for each app with models; any one of them will do.
        pre_migrate.connect(back_up_first, sender=apps.get_app_config("auth"))
