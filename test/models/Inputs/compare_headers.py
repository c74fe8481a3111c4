"""Usage: compare_headers.py BUILTIN_DIR TOOLKIT_INCLUDE_DIR

Lists the enumerators, flags, layouts and signatures on which two sets of headers differ.
"""
import re
import subprocess
import sys

HEADERS = ["cuda_runtime.h", "cuda.h", "cuda_fp16.h", "cuda_bf16.h"]
Facts = dict[str, str]


def clang(include: str, *arguments: str) -> str:
    source = "".join(f"#include <{header}>\n" for header in HEADERS)
    command = ["clang", "-x", "c++", "-w", "-isystem", include, *arguments, "-"]
    return subprocess.run(command, input=source, check=True, stdout=subprocess.PIPE, text=True).stdout


def enumerators(dump: str) -> Facts:
    facts = {}
    for body in re.findall(r"EnumDecl .*\n((?:[| ] .*\n)*?)(?=[|`]-|.*-TypedefDecl)", dump):
        value = -1
        for entry in body.split("EnumConstantDecl")[1:]:
            stated = re.search(r"value: Int (-?\d+)", entry)
            value = int(stated[1]) if stated else value + 1
            name, tag = re.findall(r"(\w+) '([^']*)'", entry)[0]
            if name.lower().startswith("cu"):
                facts[f"enumerator {name}"] = f"{value} in {tag}"
    return facts


def signatures(dump: str) -> Facts:
    found = re.findall(r"^\| [|`]-FunctionDecl [^'\n]* (cu\w+?)(?:_v\d)? '([^']*)'", dump, re.MULTILINE)
    return {f"function {name}": re.sub(r"\b(struct|enum|union) |\(void\)|\(\)", "", signature)
            for name, signature in reversed(found)}


def layouts(include: str) -> Facts:
    dump = clang(include, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    facts = {}
    record = r"\| (?:struct|union) (\w+)\n((?:.+\n)*?) +\| \[(sizeof=\d+.*? align=\d+)"
    for name, body, size in re.findall(record, dump):
        fields = re.findall(r"^ *([\d:-]+) \|.* (\w+)$", body, re.MULTILINE)
        facts[f"layout {name}"] = " ".join([size, *(f"{field}@{offset}" for offset, field in fields)])
    return {name: value for name, value in facts.items() if re.match(r"layout (cu|CU|\w+[1-4]|__half|__nv)", name)}


def flags(include: str) -> Facts:
    found = re.findall(r"^#define ((?:cuda|CU_|CUDA)\w+) (?:\(.*[()])?(-?(?:0x[\dA-Fa-f]+|\d+))\)?$",
                       clang(include, "-E", "-dM"), re.MULTILINE)
    return {f"flag {name}": str(int(value, 0)) for name, value in found}


def read(include: str) -> Facts:
    dump = clang(include, "-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump")
    return enumerators(dump) | signatures(dump) | layouts(include) | flags(include)


def main() -> int:
    builtin, toolkit = read(sys.argv[1]), read(sys.argv[2])
    # The built-in cudaDeviceProp keeps fields that the toolkit has dropped.
    names = sorted(builtin.keys() & toolkit.keys() - {"layout cudaDeviceProp"})
    if builtin["flag CUDART_VERSION"] == toolkit["flag CUDART_VERSION"]:
        names += sorted(name for name in builtin.keys() - toolkit.keys() if name.startswith("enumerator"))
    else:
        # Releases change the API's structures and signatures, and move the ends of enumerations.
        names = [name for name in names if not re.search("^(function|layout) cu|VERSION|max$", name, re.IGNORECASE)]
    different = [name for name in names if builtin[name] != toolkit.get(name)]
    for name in different:
        print(f"{name}: '{builtin[name]}', but the toolkit has '{toolkit.get(name)}'")
    for kind in ("enumerator", "flag", "layout", "function"):
        print(f"{sum(name.startswith(kind) for name in names)} {kind}s compared")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
