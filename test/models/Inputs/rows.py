"""Reads the part of YAML that the built-in models use, since Python's standard library has none."""
import itertools
import re
from collections import deque
from pathlib import Path
from typing import Any

TOKEN = re.compile(r'"[^"]*"|[][{},]|:(?=\s|$)|(?:[^][{},":\s]|:(?=\S)| (?=\S))+')


def parse_flow(tokens: deque[str]) -> Any:
    token = tokens.popleft()
    if token not in ("[", "{"):
        return token.strip('"')
    items = []
    while tokens[0] not in ("]", "}"):
        if tokens[0] in (",", ":"):
            tokens.popleft()
        else:
            items.append(parse_flow(tokens))
    tokens.popleft()
    return items if token == "[" else dict(zip(items[::2], items[1::2]))


def parse_block(text: str) -> Any:
    first = re.match(r"\s*?^( *)(- |[\w-]+:\s)", text, re.MULTILINE)
    if not first:
        return parse_flow(deque(token.strip() for token in TOKEN.findall(text) if token.strip()))
    indent = first[1]
    if first[2] == "- ":
        return [parse_block(f"{indent}  {item}") for item in re.split(f"^{indent}- ", text, flags=re.MULTILINE)[1:]]
    parts = re.split(rf"^{indent}([\w-]+):", text, flags=re.MULTILINE)[1:]
    return {key: parse_block(value) for key, value in zip(parts[::2], parts[1::2])}


def read(path: Path) -> list[dict[str, Any]]:
    """Returns the rows that model functions, each with a list under `name`."""
    rows = parse_block(re.sub(r"^ *#.*", "", path.read_text(), flags=re.MULTILINE))
    return [row | {"name": expand(row["name"])} for row in rows if "name" in row]


def expand(patterns: str | list[str]) -> list[str]:
    """Spells out `{a,b}` and `[ab]`, and leaves `*` and `[a-z]` in place."""
    names: list[str] = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        choices = [part[1:-1].split(",") if part[:1] == "{"
                   else list(part[1:-1]) if part[:1] == "[" and "-" not in part else [part]
                   for part in re.split(r"(\{.*?\}|\[.*?\])", pattern)]
        names += map("".join, itertools.product(*choices))
    return names
