"""Applies the fixes of the SARIF log on standard input, in the project's top folder."""
import json
import sys
from pathlib import Path

[run] = json.load(sys.stdin)["runs"]
assert run["columnKind"] == "unicodeCodePoints"
for result in reversed(run["results"]):
    [change] = result["fixes"][0]["artifactChanges"]
    [replacement] = change["replacements"]
    path, region = Path(change["artifactLocation"]["uri"]), replacement["deletedRegion"]
    lines = path.read_text("utf-8").split("\n")
    before = lines[region["startLine"] - 1][:region["startColumn"] - 1]
    after = lines[region["endLine"] - 1][region["endColumn"] - 1:]
    lines[region["startLine"] - 1:region["endLine"]] = [before + replacement["insertedContent"]["text"] + after]
    path.write_text("\n".join(lines), "utf-8")
