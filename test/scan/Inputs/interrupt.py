"""interrupt.py SIGNAL COMMAND...: signals the command alone once it has a worker, and waits for all to end."""
import signal
import subprocess
import sys
import time
from pathlib import Path


def has_child(pid: int) -> bool:
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{pid}\n" in status.read_text(errors="replace"):
                return True
        except OSError:
            pass  # It ended meanwhile.
    return False


number = signal.Signals[sys.argv[1]]
scan = subprocess.Popen(sys.argv[2:], stderr=subprocess.PIPE,
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
while not has_child(scan.pid):
    assert scan.poll() is None, "the scan ended by itself"
    time.sleep(0.01)
scan.send_signal(number)
# Workers share the pipe, so it closes only when the last of them is gone.
scan.communicate(timeout=120)
assert scan.returncode == -number, scan.returncode
