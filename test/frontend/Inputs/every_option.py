"""Turns the output of `nvcc --help` into a use of each option under both its names."""
import re
import sys

VALUES = {"--define-macro": "A", "--undefine-macro": "A", "--ftemplate-depth": "900"}
# Serves as a standard, and as the name of an empty file.
DEFAULT_VALUE = "c++17"

for line in sys.stdin:
    if match := re.match(r"(--\S+)\s+(.*?)\s*\((-\S+)\)", line):
        long, takes_value, short = match.groups()
        for name in (long, short):
            print(name, VALUES.get(long, DEFAULT_VALUE) if takes_value else "")
