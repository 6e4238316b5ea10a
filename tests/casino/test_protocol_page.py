"""The client of docs/protocol.md, run as written."""

import os
import re
import subprocess
import sys

from tests.support.server import ROOT


def test_the_documented_client_plays_a_round(server):
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", page, re.S)[1]
    done = subprocess.run(
        [sys.executable, "-c", source, f"127.0.0.1:{server.port}", server.table()],
        env=os.environ | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout in ("Pass Line: $5 at 1:1 pays $5\n", "Pass Line: $5 lost\n"), done.stderr
