"""Writes one buggy program into the current folder in each form that editors save."""
from pathlib import Path

PROGRAM = """\
__global__ void fill(int *Data) { Data[0] = 1; }
void run() {
  // COMMENT
  int OnHost[4];
  fill<<<1, 1>>>(OnHost);
}
"""


def save(name: str, encoding: str, comment: str = "naïve", newline: str = "\n", program: str = PROGRAM) -> None:
    text = program.replace("COMMENT", comment).replace("\n", newline)
    Path(name + ".cu").write_bytes(text.encode(encoding))


save("bom", "utf-8-sig")
save("crlf", "utf-8", newline="\r\n")
# The byte of a backslash is in each of these comments, and ends the last.
save("gbk", "gbk", comment="忠誠的")
save("shift-jis", "shift_jis", comment="この表です")
save("ambiguous", "gbk", comment="忠誠")
save("latin-1", "latin-1", comment="café")
save("spaced-launch", "utf-8", program=PROGRAM.replace("<<<1, 1>>>", " << <1, 1 >> > "))
save("spaces and ü", "utf-8")
save("utf-16-be", "utf-16-be", program="\ufeff" + PROGRAM)
save("utf-16-unmarked", "utf-16-be")
save("utf-16", "utf-16", newline="\r\n")
