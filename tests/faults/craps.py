"""The `craps` command under the harness's settings."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.faults.settings"
    execute_from_command_line(["craps", *sys.argv[1:]])
