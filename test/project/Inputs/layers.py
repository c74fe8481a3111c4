"""layers.py ROOT: prints each include that breaks the order of the folders."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and those before it.
LAYERS = [
    "checker/support",
    "checker/finding",
    "checker/ir",
    *(f"checker/frontend/{part}" for part in ("command", "headers", "dialect", "lower", "parse")),
    "checker/engine",
    "rules",
    "checker/report",
    "checker/scan",
    "runtime-validation",
    "checker/tools",
]
MAY_INCLUDE_CLANG = (
    "checker/frontend/",
    "checker/report/filters/nolint/",
    "checker/report/tokens/",
    "checker/scan/config/",
    "runtime-validation/rewriter/",
    "checker/tools/",
)


def layer_of(path: str) -> str | None:
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def complaints(path: str, text: str) -> Iterator[str]:
    own = layer_of(path)
    if not own:
        yield "is in no layer"
        return
    for header in re.findall(r'^\s*#\s*include\s*["<]([^">]*)', text, re.MULTILINE):
        other = layer_of(header)
        if other and LAYERS.index(other) > LAYERS.index(own):
            yield f"{own} is below {other}, and may not include {header}"
        if header.startswith(("clang/", "clang-tidy/")) and not path.startswith(MAY_INCLUDE_CLANG):
            yield f"{own} may not include {header}"


root = Path(sys.argv[1])
sources = [file for top in ("checker", "rules", "runtime-validation") for file in sorted((root / top).rglob("*"))
           if file.suffix in (".h", ".cpp", ".def")]
found = [f"{path}: {complaint}" for file in sources for path in [file.relative_to(root).as_posix()]
         for complaint in complaints(path, file.read_text())]
print(*found, sep="\n")
sys.exit(1 if found or not sources else 0)
