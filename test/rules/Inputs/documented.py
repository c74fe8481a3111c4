import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
rules = re.findall(r'^RULE\("(.+)", (\w+), \w+\)', (root / "rules/Rules.def").read_text(), re.M)
assert rules
for name, source in rules:
    assert (root / f"rules/checks/{source}.cpp").exists(), f"{name} has no source file"
    assert list(root.glob(f"test/rules/{name}.*")), f"{name} has no test"
    page = (root / f"docs/rules/{name}.md").read_text()
    assert page.startswith(f"# {name}\n")
    headings = re.findall(r"^## (.+)", page, re.M)
    for heading in ("Why it is bad", "Example", "Use instead", "Known misses"):
        assert heading in headings, f"the page of {name} lacks '{heading}'"
assert len(list(root.glob("docs/rules/*.md"))) == len(rules), "a page has no rule"
