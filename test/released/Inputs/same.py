"""same.py OLD NEW: NEW has the findings and files of the JSON report OLD. Wording and added keys may differ."""
import json
import sys


def gist(path: str) -> list[str]:
    with open(path) as file:
        report = json.load(file)
    keys = ("rule", "severity", "file", "line", "column", "function", "fingerprint")
    return [
        f"version {report['version']}",
        *(" ".join(str(finding[key]) for key in keys) for finding in report["findings"]),
        *(f"{file['path']} {file['status']}" for file in report["files"]),
    ]


old, new = map(gist, sys.argv[1:])
if old != new:
    sys.exit("\n".join(["expected:", *old, "got:", *new]))
