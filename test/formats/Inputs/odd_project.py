"""Writes files whose names and text mean something to a browser, a terminal or a CI runner."""
from pathlib import Path

Path("<").mkdir()
for index, name in enumerate([b"::error::a,b%0A", b"</script><img src=x>", b"quote\"'{0}\nline", b"esc\x1b[2J\xff"]):
    with open(name + b".cu", "wb") as file:
        file.write(b"void run%d() {\n  float *p;\n  cudaMallocHost(&p, 4);\n" % index)
        file.write(b"\t/* \xf0\x9f\x99\x82 </script><img src=x> <!-- {{data}} \x1b[2J */ cudaFree(p);\n}\n")
