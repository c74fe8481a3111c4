"""edits.py CUPTR SEED COUNT: after each random edit to a program, the cached result equals a fresh one.

The program is a table of choices, of which an edit makes one anew.
"""
import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

PARTS = 4
ALLOCATIONS = ["cudaMalloc(&{0}, SIZE * 4);", "cudaMalloc(&{0}, 64);", "{0} = (float *)malloc(256);",
               "cudaMallocHost(&{0}, 256);", "cudaMallocManaged(&{0}, 256);"]
RELEASES = ["cudaFree({0});", "free({0});", "cudaFreeHost({0});", ""]
SHARED = {
    "size": ["16", "64"],
    "member": ["", "double before;", "bool onDevice;"],
    "inline": ["p[threadIdx.x] = 1;", "p[threadIdx.x + 1] = 1;", "*(int *)((char *)p + 2) = 1;"],
    "allocate": [text.format("data") for text in ALLOCATIONS],
    "release": [text.format("data") for text in RELEASES],
    "idle": ["", "static void idle() { int x; fill<<<1, 1>>>((float *)&x); }",
             "static void idle() { static float *kept; cudaMalloc(&kept, 4); kept[0] = 1; }"],
    "main": ["", "int main() { Box box; use0(box); local1(); }"],
}
OWN = {
    "lines": ["", "\n", "\n\n"],
    "allocate": [text.format("p") for text in ALLOCATIONS],
    "release": [text.format("p") for text in RELEASES],
    "threads": ["16", "32", "SIZE"],
    "pass": ["", "", "touch{next}(p);", "keep{next}(&p);", "auto call = touch{next}; call(p);"],
    "touch": ["void touch{own}(float *p) {{ p[0] = 2; }}", "void touch{own}(float *p) {{ fill<<<1, 1>>>(p); }}",
              "void touch{own}(float *p) {{ cudaFree(p); }}", ""],
    "keep": ["void keep{own}(float **p) {{}}", "void keep{own}(float **p) {{ *p = (float *)malloc(4); }}", ""],
    "use": ["fill<<<1, 8>>>(box.data);", "box.data[0] = 1;", "touch{next}(box.data);", "use{next}(box);",
            "cudaMallocManaged(&box.data, 64);", "global = box.data;", "fill<<<1, 1>>>(global);"],
}
HEADER = """#pragma once
#include <stdlib.h>
#define SIZE {size}
struct Box {{ {member} float *data; Box(); ~Box(); }};
extern float *global;
inline __device__ void mark(float *p) {{ {inline} }}
static __global__ void fill(float *p) {{ mark(p); }}
{idle}
"""
BOX = """#include "box.h"
float *global;
Box::Box() {{ {allocate} }}
Box::~Box() {{ {release} }}
{main}
"""
PART = """#include "box.h"
{lines}{touch}
{keep}
void use{own}(Box &box) {{ {use} }}
void boxed{own}() {{ Box box; use{own}(box); }}
void local{own}() {{
  float *p;
  {allocate}
  {pass}
  fill<<<1, {threads}>>>(p);
  cudaDeviceSynchronize();
  {release}
}}
"""


def write(shared, parts):
    declarations = "".join(f"void touch{i}(float *), keep{i}(float **), use{i}(Box &), local{i}();\n"
                           for i in range(PARTS))
    Path("box.h").write_text(HEADER.format(**shared) + declarations)
    Path("box.cu").write_text(BOX.format(**shared))
    for index, choices in enumerate(parts):
        names = {"own": index, "next": (index + 1) % PARTS}
        filled = {name: text.format(**names) for name, text in choices.items()}
        Path(f"part{index}.cu").write_text(PART.format(**filled, **names))


def scan(*options):
    files = sorted(map(str, Path().glob("*.cu")))
    done = subprocess.run([cuptr, "check", *files, "--cuda-path=none", "--format=json", "--coverage", "--stats",
                           "--cache-dir=cache", *options], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    listed = [line for line in done.stderr.splitlines() if re.match(r" +\S+:\d+:\d+: |  \d+ pointers?", line)]
    recalled = {row: int(count) for row, count in re.findall(r"(bodies|entries) +\d+ +(\d+)", done.stderr)}
    return (json.loads(done.stdout), listed), recalled


def forget_results():
    """Keeps the precompiled headers, which are all that is slow here."""
    for entry in Path("fresh").glob("*/*"):
        if entry.is_file():
            entry.unlink()


cuptr, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
rng = random.Random(seed)
shared = {name: options[0] for name, options in SHARED.items()}
parts = [{name: rng.choice(options) for name, options in OWN.items()} for _ in range(PARTS)]
recalled, outcomes = Counter(), set()
for step in range(count):
    choices, table = (shared, SHARED) if rng.random() < 0.3 else (rng.choice(parts), OWN)
    name = rng.choice(sorted(table))
    choices[name] = rng.choice([text for text in table[name] if text != choices[name]])
    write(shared, parts)
    cached, from_cache = scan()
    forget_results()
    fresh, from_nowhere = scan("--cache-dir=fresh")
    assert cached == fresh, f"step {step} changed '{name}':\n{cached}\n{fresh}"
    assert from_nowhere == {"bodies": 0, "entries": 0}
    recalled.update(from_cache)
    outcomes.add(json.dumps(fresh[0]["findings"]))
assert min(recalled.values()) > count, f"just {recalled} came from the cache"
assert len(outcomes) > count / 3, f"the edits gave just {len(outcomes)} different results"
