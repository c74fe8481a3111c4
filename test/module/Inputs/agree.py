"""agree.py CUPTR TIDY SCRATCH FOLDER...: compares the two tools on each single-file test in the folders."""
import difflib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DIAGNOSTIC = re.compile(r"^(?:\S*/)?([^/\s]+:\d+:\d+: (warning|note): .*)$", re.MULTILINE)


def findings(command: list[str]) -> list[str]:
    """Each of our warnings with its notes, leaving out what the compiler says."""
    output = subprocess.run(command, capture_output=True, text=True).stdout
    groups = []
    for text, level in DIAGNOSTIC.findall(re.sub(r": error: ", ": warning: ", output)):
        if level == "warning":
            groups.append([text])
        elif groups and "note: expanded from" not in text:
            groups[-1].append(text)
    return [line for group in sorted(groups) if "[cuptr-" in group[0] for line in group]


cuptr, tidy, scratch, *folders = sys.argv[1:]
# The module sees one pass over one file, so it cannot know a body that differs on the device.
files = [
    str(file)
    for folder in folders
    for file in sorted(Path(folder).rglob("*.cu"))
    if "Inputs" not in file.relative_to(folder).parts
    and not re.search(r"^//--- |__CUDA_ARCH__", file.read_text(), re.MULTILINE)
]
# Left to itself, cuptr would try a newer standard, which the module cannot.
FLAGS = ["--", "-std=c++20"]
subprocess.run([cuptr, "compile-db", "-o", scratch, *files, *FLAGS], check=True)


def compare(file: str) -> tuple[int, list[str]]:
    ours = findings([cuptr, "check", file, *FLAGS])
    theirs = findings([*tidy.split(), "-p", scratch, "--checks=-*,cuptr-*", file])
    return len(ours), list(difflib.unified_diff(ours, theirs, f"cuptr {file}", "module", lineterm=""))


with ThreadPoolExecutor(2) as pool:
    counts, differences = zip(*pool.map(compare, files))
assert sum(counts) > 0, "there were no findings to compare"
sys.exit("\n".join(line for lines in differences for line in lines) or 0)
