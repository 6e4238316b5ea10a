"""Installs the last commit from a wheel and from a git URL, away from the checkout, and plays.

Run it as `python -m tests.support.installed`. It downloads the dependencies.
"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.guest import Guest
from tests.support.server import ROOT, Server

QUIETLY = ("--quiet", "--disable-pip-version-check")


def check(source, folder):
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "pip", "install", *QUIETLY, source], cwd=folder, check=True)
    program = (str(programs / "craps"),)
    with Server(folder / "data", env={"PYTHONPATH": ""}, program=program, cwd=folder) as server:
        code = re.search(r"First table: \S+/t/(\S+)/", server.output)[1]
        with Guest(server.url, code, "Ada") as guest:
            throws = guest.play_round()
        linked = re.findall(r'(?:src|href)="(/static/[^"]+)"', guest.page)
        assert linked, "The table page links no static file"
        shipped = subprocess.check_output(
            ["git", "ls-tree", "-r", "--name-only", "HEAD", "static"], cwd=ROOT, text=True
        )
        for path in ["/", "/admin/login/", *linked, *(f"/{name}" for name in shipped.split())]:
            assert server.get(path).status == 200, path
        server.craps("audit")
        server.craps("verify", code)
    print(f"Installed from {source}: played a round of {len(throws)} throws")


def main():
    url = f"git+{ROOT.as_uri()}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "pip", "wheel", *QUIETLY, "--no-deps", "-w", folder, url]
        subprocess.run(build, cwd=folder, check=True)
        check(next(folder.glob("*.whl")), folder / "from-wheel")
        check(url, folder / "from-git")


if __name__ == "__main__":
    main()
