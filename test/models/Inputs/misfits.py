"""Usage: misfits.py MODEL_FILE... -- CLANG_ARGUMENT...

Lists the rows that do not fit the declarations of the functions they name.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import declarations
import rows

NOT_EXPRESSIONS = {"name", "params", "handler", "deferred", "memory", "to-memory", "from-memory", "released-by",
                   "as", "zeroed", "optional", "direct"}
POINTER_KEYS = {"to", "from", "pointer", "register", "unregister", "reads", "writes", "device-reads",
                "device-writes", "device-tables", "inspects", "extra"}
NUMBER_KEYS = {"bytes", "rows", "offset", "to-pitch", "from-pitch"}
NUMBER = re.compile(r"size_t|int|unsigned int|unsigned long|int64_t|__size_t")


def expressions(key: str, value: Any) -> Iterator[tuple[str, str]]:
    """Yields each expression under `value`, with the key that it stands under."""
    if isinstance(value, dict):
        for inner, item in value.items():
            # `params` names the arguments in a row, but is an expression in `launch`.
            if inner not in NOT_EXPRESSIONS or (key, inner) == ("launch", "params"):
                yield from expressions(inner, item)
    elif isinstance(value, list):
        for item in value:
            yield from expressions(key, item)
    elif value not in ("return", "unknown"):
        yield key, value


def problems(row: dict[str, Any], overload: list[tuple[str, str]], fields: set[str]) -> Iterator[str]:
    if len(row.get("params", [])) > len(overload):
        yield f"takes only {len(overload)} arguments"
        return
    types = dict(zip(row["params"], (type_name for _, type_name in overload))) if "params" in row else dict(overload)
    for key, expression in expressions("", row):
        for star, name, path in re.findall(r"(\*?)([A-Za-z_]\w*)((?:(?:->|\.)\w+)*)", expression):
            if name not in types:
                yield f"has no parameter '{name}'"
            elif not set(re.findall(r"\w+", path)) <= fields:
                yield f"no structure has the fields in '{expression}'"
            elif (star or path.startswith("->")) and "*" not in types[name]:
                yield f"'{expression}' dereferences '{types[name]}'"
            elif not star and not path:
                is_number = NUMBER.fullmatch(types[name])
                if (key in POINTER_KEYS and is_number) or (key in NUMBER_KEYS and not is_number):
                    yield f"'{key}: {name}' is '{types[name]}'"
                elif key == "kind" and "cudaMemcpyKind" not in types[name]:
                    yield f"'kind: {name}' is '{types[name]}'"


def main() -> int:
    split = sys.argv.index("--")
    declared = declarations.read(sys.argv[split + 1:])
    checked = failed = 0
    for path in map(Path, sys.argv[1:split]):
        for row in rows.read(path):
            # Toolkits add and remove functions, so a name without a declaration is no mistake.
            for name in filter(declared.functions.get, row["name"]):
                found = [list(problems(row, overload, declared.fields)) for overload in declared.functions[name]]
                checked += 1
                # Positions must suit every overload, and the declarations' own names at least one.
                if any(found) if "params" in row else all(found):
                    failed += 1
                    print(f"{path.name}: {name}: {'; '.join(next(filter(None, found)))}")
    print(f"{checked} functions checked")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
