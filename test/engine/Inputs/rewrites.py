"""rewrites.py CUPTR SEED COUNT: findings survive rewrites that keep a program's meaning.

Each random program is written five ways: as it is, with the arms of its `if`s swapped, with
independent statements exchanged, with its functions reordered, and with one finding silenced.
"""
import json
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

PRELUDE = """#include <stdlib.h>
#include <cuda_runtime.h>
__global__ void fill(float *out) { *out = 1; }
void unknown(float *);
void unknownSlot(float **);
struct Box { float *p; };
"""
POINTERS = ["a", "b", "c", "box.p"]
ALLOCATIONS = ["{p} = (float *)malloc(64);", "cudaMalloc(&{p}, 64);", "cudaMalloc(&{p}, 64);",
               "cudaMallocHost(&{p}, 64);", "cudaMallocManaged(&{p}, 64);"]
USES = ["fill<<<1, 1>>>({p});", "{p}[0] = 1;", "cudaFree({p});", "free({p});", "cudaMemset({p}, 0, 64);",
        "cudaMemcpy({p}, {q}, 64, cudaMemcpyHostToDevice);", "{p} = {q};", "unknown({p});",
        "unknownSlot(&{p});", "cudaHostRegister({p}, 64, 0);", "cudaHostUnregister({p});"]


@dataclass
class Simple:
    text: str
    label: int
    touches: frozenset


@dataclass
class Compound:
    condition: str
    then: list
    otherwise: list
    loops: bool = False


def block(rng, labels, depth):
    statements = []
    for _ in range(rng.randint(1, 4)):
        if depth and rng.random() < 0.35:
            loops = rng.random() < 0.2
            statements.append(Compound(rng.choice(["x", "y", "n > 3"]), block(rng, labels, depth - 1),
                                       [] if loops else block(rng, labels, depth - 1), loops))
            continue
        p, q = rng.sample(POINTERS, 2)
        text = rng.choice(ALLOCATIONS + USES + USES)
        # Copies may make any two pointers equal, so just allocations are independent.
        touches = frozenset([p] if text in ALLOCATIONS else POINTERS)
        statements.append(Simple(text.format(p=p, q=q), next(labels), touches))
    if depth < 2 and rng.random() < 0.15:
        statements.append(Simple("return;", next(labels), frozenset(POINTERS)))
    return statements


def function(rng, labels):
    start = [Simple(rng.choice(ALLOCATIONS).format(p=p), next(labels), frozenset([p])) for p in POINTERS]
    return start + block(rng, labels, 2)


def lines(statements, rewrite, silenced):
    statements = list(statements)
    if rewrite == "statements":
        for index in range(0, len(statements) - 1, 2):
            first, second = statements[index:index + 2]
            if isinstance(first, Simple) and isinstance(second, Simple) and not first.touches & second.touches:
                statements[index:index + 2] = second, first
    for next_ in statements:
        if isinstance(next_, Simple):
            yield f"{next_.text} /* #{next_.label} */" + (" // NOLINT" if next_.label == silenced else "")
            continue
        condition, arms = next_.condition, [next_.then, next_.otherwise]
        if rewrite == "arms" and not next_.loops:
            condition, arms = f"!({condition})", arms[::-1]
        yield "for (int i = 0; i < n; ++i) {" if next_.loops else f"if ({condition}) {{"
        yield from lines(arms[0], rewrite, silenced)
        if not next_.loops:
            yield "} else {"
            yield from lines(arms[1], rewrite, silenced)
        yield "}"


def source(functions, rewrite, silenced=None):
    texts = [f"void f{index}(bool x, bool y, int n) {{\nfloat *a, *b, *c; Box box;\n"
             + "\n".join(lines(body, rewrite, silenced)) + "\n}\n" for index, body in enumerate(functions)]
    return PRELUDE + "".join(texts[::-1] if rewrite == "functions" else texts)


def check(tool, name, text):
    """The findings as (function, rule, label)."""
    Path(name).write_text(text)
    done = subprocess.run([tool, "check", "--format=json", name], capture_output=True, text=True)
    report = json.loads(done.stdout)
    assert all(file["status"] == "full" for file in report["files"]), done.stderr
    rows = text.splitlines()

    def label(place):
        found = re.search(r"#(\d+)", rows[place["line"] - 1])
        return int(found[1]) if found else None

    return {(found["function"], found["rule"], label(found)) for found in report["findings"]}


def main():
    tool, seed, size = sys.argv[1:]
    rng, labels = random.Random(int(seed)), count()
    functions = [function(rng, labels) for _ in range(int(size))]
    original = check(tool, "original.cu", source(functions, None))
    assert len(original) > len(functions) / 2, "too few findings to show anything"
    problems = []
    for rewrite in ("arms", "statements", "functions"):
        if changed := original ^ check(tool, f"{rewrite}.cu", source(functions, rewrite)):
            problems.append(f"{rewrite}.cu differs in {sorted(changed)}")
    # Silencing a finding may show the next use of its pointer, and must change nothing else.
    for name, _, silenced in rng.sample(sorted(original), 3):
        after = check(tool, "silenced.cu", source(functions, None, silenced))
        lost = {found for found in original - after if found[2] != silenced}
        if lost or any(found[0] != name for found in after - original):
            problems.append(f"silencing #{silenced} changes {sorted(original ^ after)}")
    print("\n".join(problems))
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
