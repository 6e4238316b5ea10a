"""A run's files, for the pages and the commands alike."""

import csv
import io
import json

from crapsgame.lab.report import Report
from crapsgame.web.spreadsheet import as_text


def as_json(report: Report) -> str:
    return json.dumps(report.data, indent=2)


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(report.records[0])
    for record in report.records:
        writer.writerow(
            as_text(each) if isinstance(each, str) else each for each in record.values()
        )
    return text.getvalue()


FORMS = {"json": as_json, "csv": as_csv}
