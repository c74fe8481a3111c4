"""Reads function declarations from a header, with Clang's help."""
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field

DECLARATION = re.compile(r"^([ |`-]*)(\w+Decl) [^'\n]*?([A-Za-z_]\w*)? '([^']*)'", re.MULTILINE)


@dataclass
class Declarations:
    # Each overload is a list of (name, type).
    functions: dict[str, list[list[tuple[str, str]]]] = field(default_factory=lambda: defaultdict(list))
    fields: set[str] = field(default_factory=set)


def read(arguments: list[str]) -> Declarations:
    """Parses what `arguments` tell Clang to, and keys functions as the models do."""
    command = ["clang", "-fsyntax-only", "-w", "-fno-color-diagnostics", "-Xclang", "-ast-dump", *arguments]
    dump = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    result = Declarations()
    parameters: list[tuple[str, str]] = []
    parameter_depth = 0
    for indent, kind, name, type_name in DECLARATION.findall(dump):
        if kind == "FieldDecl":
            result.fields.add(name)
        elif kind != "ParmVarDecl":
            parameters, parameter_depth = [], len(indent) + 2
            if kind == "FunctionDecl":
                result.functions[re.sub("(_v[234]|_64|_ptsz|_ptds)+$", "", name)].append(parameters)
        elif len(indent) == parameter_depth:
            parameters.append((name, type_name))
    return result
