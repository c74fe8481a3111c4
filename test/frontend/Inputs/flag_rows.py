"""Usage: flag_rows.py database | nvcc

Writes a source for each row below into the current folder. A source compiles only if its condition holds.
`database` also writes the rows' commands as a compile database; `nvcc` runs them.
"""
import json
import subprocess
import sys
from pathlib import Path

# A command, and what then holds in device code.
ROWS = [
    ("nvcc", "__CUDA_ARCH__ == 750 && !HAS(__CUDA_ARCH_FAMILY_SPECIFIC__) && !HAS(__CUDACC_RDC__)"),
    ("nvcc -gencode arch=compute_90a,code=sm_90a",
     "__CUDA_ARCH_FEAT_SM90_ALL && __CUDA_ARCH_SPECIFIC__ == 900 && __CUDA_ARCH_FAMILY_SPECIFIC__ == 900"),
    ("nvcc -arch=sm_90a", "__CUDA_ARCH_FEAT_SM90_ALL && __CUDA_ARCH_SPECIFIC__ == 900"),
    ("nvcc -arch=sm_100f", "__CUDA_ARCH_FAMILY_SPECIFIC__ == 1000 && !HAS(__CUDA_ARCH_SPECIFIC__)"),
    ("nvcc -arch=all", "__CUDA_ARCH__ == 1210 && "
     'same(TEXT(__CUDA_ARCH_LIST__), "750,800,860,870,880,890,900,1000,1030,1100,1200,1210")'),
    ("nvcc -arch=all-major", 'same(TEXT(__CUDA_ARCH_LIST__), "750,800,900,1000,1100,1200")'),
    ("nvcc -arch=sm_90 -arch=sm_75", "__CUDA_ARCH__ == 750"),
    ("nvcc -dlto", "__CUDACC_RDC__"),
    ("nvcc -rdc=true -rdc=false", "!HAS(__CUDACC_RDC__)"),
    ("nvcc", "__GNUC__ > 4 && !HAS(__clang__) && !HAS(__CUDA__)"),
    ("nvcc", "!HAS(__STRICT_ANSI__) && linux && !HAS(__OPTIMIZE__) && __NO_INLINE__"),
    ("nvcc -std=c++17", "__STRICT_ANSI__ && !HAS(linux) && sizeof(typeof(1)) == 4"),
    ("nvcc -O2", "__OPTIMIZE__ && !HAS(__NO_INLINE__)"),
    ("nvcc -Xcompiler -O2", "__OPTIMIZE__ && !HAS(__NO_INLINE__)"),
    ("nvcc -O0 -Xcompiler -O2", "__OPTIMIZE__"),
    ("nvcc -O2 -Xcompiler -O0", "__OPTIMIZE__"),
    ("nvcc -DA -Xcompiler -UA", "A"),
    ("NVCC_PREPEND_FLAGS='-DA -DB' NVCC_APPEND_FLAGS=-DC nvcc -UB -UC", "A && !HAS(B) && C"),
    (r"""nvcc -DSEP="\"a\\\\tb\"" """, "sizeof(SEP) == 4"),
    (r"""nvcc '-DSEP="a\\tb"'""", "sizeof(SEP) == 4"),
    (r"""nvcc '-DSEP="\101"'""", 'same(SEP, "101")'),
    ("nvcc --options-file quotes.rsp", """same(TEXT(A), "a") && same(B, "b") && C == 'c'"""),
    (r"""g++ '-DSEP="\101"'""", "sizeof(SEP) == 2 && !HAS(__NVCC__) && !HAS(__clang__)"),
]

SOURCE = """\
#define QUOTE(...) #__VA_ARGS__
#define TEXT(...) QUOTE(__VA_ARGS__)
#define HAS(Name) !same(#Name, TEXT(Name))
constexpr bool same(const char *L, const char *R) {{ return *L == *R && (!*L || same(L + 1, R + 1)); }}
#if {when}
static_assert({condition}, "");
#endif
"""


def run(command: str, file: str) -> None:
    """Compiles the last device pass, which is the one for the highest architecture."""
    if not file.endswith(".cu"):
        subprocess.run(f"{command} -fsyntax-only {file}", shell=True, check=True)
        return
    steps = subprocess.run(f"{command} --dryrun -c {file}", shell=True, check=True, capture_output=True, text=True)
    step = [line for line in steps.stderr.splitlines() if "-D__CUDA_ARCH__=" in line and " -E " in line][-1]
    # GCC stands in for nvcc's front end, which knows `typeof` under any standard.
    step = step.removeprefix("#$ ").replace(" -E ", " -fsyntax-only -Dtypeof=__typeof__ ")
    step = step.replace('-include "cuda_runtime.h"', "")
    subprocess.run(step.rsplit(" -o ", 1)[0], shell=True, check=True)


Path("quotes.rsp").write_text(r"""-DA=\"a\" -DB=\\\"b\\\" -DC='c'""")
entries = []
for index, (command, condition) in enumerate(ROWS):
    is_cuda = "nvcc" in command
    file = f"row{index}." + ("cu" if is_cuda else "cpp")
    Path(file).write_text(SOURCE.format(when="defined(__CUDA_ARCH__)" if is_cuda else "1", condition=condition))
    entries.append({"directory": str(Path.cwd()), "file": file, "command": f"{command} -c {file}"})
    if sys.argv[1] == "nvcc":
        run(command, file)
Path("compile_commands.json").write_text(json.dumps(entries))
print(len(entries), "rows")
