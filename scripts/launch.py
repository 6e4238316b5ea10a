"""What `run`, `test` and `install` do, on every system. Their scripts only find a Python."""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS_BY_SETTING = {"DATABASE_URL": "postgres", "REDIS_URL": "redis"}


def install(*named: str) -> None:
    """Does nothing, and needs no network, when it has been done for this pyproject.toml."""
    needed = (extra for name, extra in EXTRAS_BY_SETTING.items() if os.environ.get(name))
    extras = ",".join([*named, *needed])
    if not _has_venv():
        print(f"Making .venv with Python {sys.version.split()[0]}", file=sys.stderr)
        try:
            venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            hint = " On Debian or Ubuntu: sudo apt install python3-venv"
            sys.exit(f"Can't make .venv ({error}).{hint * (sys.platform == 'linux')}")
    # The folder is part of the stamp because an editable install breaks when the checkout moves.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what the casino needs. This takes a minute, once.", file=sys.stderr)
    flags = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--editable"]
    project = f".[{extras}]" if extras else "."
    command = [PYTHON, "-m", "pip", "install", *flags, project]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. It needs the internet this once.")
    for done in (stamp, VENV / "installed-"):
        done.write_text(wanted)


def run(*flags: str) -> None:
    install()
    _become(str(ROOT / "manage.py"), "serve", *flags)


def test(*arguments: str) -> None:
    install("test")
    os.chdir(ROOT)
    os.environ.setdefault("PYTHONUTF8", "1")  # the tests' own files are UTF-8 on Windows too
    if arguments not in ((), ("--all",)):
        _become("-m", "pytest", *arguments)
    pytest = [PYTHON, "-m", "pytest", "-n", "auto", "-m", "" if arguments else "not slow"]
    browser = [*pytest, "--dist=load", "--maxschedchunk=1", "tests/browser"]
    if arguments:  # the slow ones need the machine to themselves
        sys.exit(max(subprocess.call(pytest), subprocess.call(browser), key=abs))
    # Browser tests spend much of their time waiting, so they run beside the rest.
    with tempfile.TemporaryFile() as report:
        with subprocess.Popen(browser, stdout=report, stderr=report) as beside:
            status = subprocess.call(pytest)
            print("Waiting for the browser tests.", flush=True)
        report.seek(0)
        sys.stdout.buffer.write(report.read())
    sys.exit(max(status, beside.returncode, key=abs))


def _has_venv() -> bool:
    check = "import sys, pip; sys.exit(sys.version_info < (3, 11))"
    try:
        return subprocess.call([PYTHON, "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _become(*arguments: str) -> None:
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows can't replace a process. Ctrl+C reaches both, and is the child's to act on.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


if __name__ == "__main__":
    try:
        {"install": install, "run": run, "test": test}[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
