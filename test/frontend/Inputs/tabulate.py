"""Prints a line for each file in a JSON report: name, status and findings; then any reason."""
import json
import sys
from pathlib import Path

report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
for file in sorted(report["files"], key=lambda file: str(file["path"])):
    found = [f"{f['rule']}:{f['line']}" for f in report["findings"] if f["file"] == file["path"]]
    print(Path(file["path"]).name, file["status"], *found)
    if file["reason"]:
        print("reason:", file["reason"])
