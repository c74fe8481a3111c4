"""places.py FORMAT: reads a report as its consumer would, and prints each finding's place and rule."""
import json
import re
import sys
from collections.abc import Iterator
from urllib.parse import unquote

Findings = Iterator[tuple[str, int, str]]


def read_text(report: str) -> Findings:
    for path, line, rule in re.findall(r"^(.*):(\d+):\d+: warning: .* \[(.*)\]$", report, re.MULTILINE):
        yield path, int(line), rule


def read_json(report: str) -> Findings:
    for finding in json.loads(report)["findings"]:
        yield finding["file"], finding["line"], finding["rule"]


def read_sarif(report: str) -> Findings:
    [run] = json.loads(report)["runs"]
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]
        yield unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"], rule


def read_github(report: str) -> Findings:
    for command in report.splitlines():
        fields = dict(field.split("=", 1) for field in command.removeprefix("::warning ").split("::")[0].split(","))
        yield unquote(fields["file"]), int(fields["line"]), fields["title"]


def read_gitlab(report: str) -> Findings:
    for issue in json.loads(report):
        yield issue["location"]["path"], issue["location"]["lines"]["begin"], issue["check_name"]


def read_html(report: str) -> Findings:
    data = json.loads(report.split('type="application/json">')[1].split("</script")[0])
    for finding in data["findings"]:
        warning = finding["steps"][-1]
        yield data["sources"][warning["source"]]["path"], warning["line"], finding["rule"]


report = sys.stdin.buffer.read().decode("utf-8")
assert "\x1b" not in report, "a terminal would obey this report"
for path, line, rule in globals()[f"read_{sys.argv[1]}"](report):
    print(f"{ascii(path)[1:-1]}:{line} {rule}")
