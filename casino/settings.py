"""The one settings file. The environment drives it: see docs/settings.md."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from casino import environment
from casino.logs import RedactingFormatter, worth_telling

# Lets annotations such as ModelAdmin[Table] be evaluated.
django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

CRAPS_HOME = environment.data_folder()
CRAPS_SQLITE_PATH = CRAPS_HOME / "casino.sqlite3"
CRAPS_PUBLIC_URL = environment.public_url()
CRAPS_TRUSTED_PROXIES = environment.trusted_proxies()

DEBUG = environment.switch("CRAPS_DEBUG")
SECRET_KEY = environment.secret_key(CRAPS_HOME)
DATABASES = {"default": environment.database(CRAPS_SQLITE_PATH)}
CHANNEL_LAYERS = {"default": environment.channel_layer()}

INSTALLED_APPS = [
    "daphne",
    "casino",
    "crapsgame",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "casino.compression.CompressPages",
    "casino.socket_policy.AllowOwnSockets",
    "csp.middleware.CSPMiddleware",
    "crapsgame.web.cookies.CommonCookieNames",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "crapsgame.web.way_back.WayBackMiddleware",
    "axes.middleware.AxesMiddleware",
    "crapsgame.web.throttle.ThrottleMiddleware",
]

CSRF_FAILURE_VIEW = "crapsgame.web.refused_forms.explain"
ROOT_URLCONF = "casino.urls"
ASGI_APPLICATION = "casino.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Served from where they lie, with no step to collect them.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "casino.internals.plotly.PlotlyFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "casino.assets.VersionedStorage"},
}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False

# Well above the protocol's 16 KiB, so that the consumer can refuse a long frame in words.
DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE = 256 * 1024
DAPHNE_WEBSOCKET_MAX_FRAME_SIZE = 256 * 1024

# A guest is known by the session alone, so it outlasts a term.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Each casino's own, since several may share a host. See crapsgame/web/cookies.py.
SESSION_COOKIE_NAME = f"craps_session_{sha256(SECRET_KEY.encode()).hexdigest()[:6]}"
CSRF_COOKIE_NAME = "craps_csrf"
SESSION_ENGINE = "crapsgame.web.sessions"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Name and address together: by address alone, one student could lock out the classroom.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "crapsgame.web.throttle.sign_in_name"
AXES_LOCKOUT_CALLABLE = "crapsgame.web.throttle.sign_in_locked"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
# The log hides the name, which is sometimes a password typed in the wrong box.
AXES_SENSITIVE_PARAMETERS = ["username"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# A laptop in a classroom can't know the names by which it will be reached.
ALLOWED_HOSTS = ["*"]
if CRAPS_PUBLIC_URL:
    _host = urlsplit(CRAPS_PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [CRAPS_PUBLIC_URL]

_TLS = CRAPS_PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _TLS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _TLS
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _TLS else 0
SECURE_SSL_HOST = urlsplit(CRAPS_PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Over plain HTTP, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _TLS else None

_LEVEL = environment.choice(
    "CRAPS_LOG_LEVEL", ("debug", "info", "warning", "error"), "info"
).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "worth_telling": {"()": "django.utils.log.CallbackFilter", "callback": worth_telling}
    },
    "formatters": {
        "line": {"()": RedactingFormatter, "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s"}
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "level": _LEVEL,
            "formatter": "line",
            "filters": ["worth_telling"],
        }
    },
    # Libraries stay at warnings: below that they quote queries and frames.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "casino": {"level": _LEVEL},
        "crapsgame": {"level": _LEVEL},
    },
}
