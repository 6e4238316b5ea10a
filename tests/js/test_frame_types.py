"""The browser's types follow from the Python ones, so the two ends can't disagree unnoticed."""

import shutil
import subprocess

import pytest
from pydantic import ValidationError

from crapsgame.classroom import block_types
from crapsgame.classroom.frame_types import Student
from crapsgame.services.table import frames
from crapsgame.web import chart_types, drill_types
from crapsgame.web.lab import trace_types
from tests.js import frame_types
from tests.js.frame_types import ROOT
from tests.support.needs import needs
from tests.support.schema import checked


def test_the_generated_types_are_up_to_date():
    for path, definitions in frame_types.schemas().items():
        written = (ROOT / path).read_text(encoding="utf-8")
        assert written == frame_types.module(definitions), "Run scripts/frame-types."


@pytest.mark.parametrize(
    ("shape", "key", "becomes", "reader"),
    [
        (frames.SnapshotFrame, "counts", dict[str, int], "table/store.js"),
        (frames.Result, "net", str, "table/selectors.js"),
        (frames.Spot, "wins", None, "table/views/tooltip.js"),
        (Student, "here", None, "classroom/roster.js"),
        (block_types.Stat, "value", int, "classroom/blocks.js"),
        (chart_types.Span, "ring", None, "shared/svg-charts.js"),
        (drill_types.Drill, "departures", int, "table/drill.js"),
        (trace_types.Moment, "call", None, "lab/replay.js"),
    ],
)
@pytest.mark.slow
def test_a_change_of_shape_in_python_fails_tsc(shape, key, becomes, reader, tmp_path, monkeypatch):
    tsc = needs("tsc")
    if becomes:
        monkeypatch.setitem(shape.__annotations__, key, becomes)
    else:
        monkeypatch.delitem(shape.__annotations__, key)
    shutil.copytree(ROOT / "static/js", tmp_path / "static/js")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    for path, definitions in frame_types.schemas().items():
        (tmp_path / path).write_text(frame_types.module(definitions), "utf-8")
    done = subprocess.run([tsc], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode != 0
    assert f"static/js/{reader}(" in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "heartbeat"}',
        '{"type": "heartbeat", "seq": "1"}',
        '{"type": "heartbeat", "seq": 1, "roll": 1}',
        '{"type": "pulse", "seq": 1}',
    ],
)
def test_the_check_that_every_socket_test_makes_refuses_a_frame_of_another_shape(text):
    with pytest.raises(ValidationError):
        checked(frames.Frame, text)
