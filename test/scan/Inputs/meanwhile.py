"""meanwhile.py GATE ACTION COMMAND...: runs the shell's ACTION while COMMAND waits to open GATE."""
import fcntl
import os
import signal
import subprocess
import sys
import time

gate, action, *command = sys.argv[1:]
signal.signal(signal.SIGIO, signal.SIG_IGN)
# Whoever opens a file waits until a lease on it is given up.
lease = os.open(gate, os.O_RDONLY)
fcntl.fcntl(lease, fcntl.F_SETLEASE, fcntl.F_WRLCK)
child = subprocess.Popen(command)
while fcntl.fcntl(lease, fcntl.F_GETLEASE) == fcntl.F_WRLCK:
    if child.poll() is not None:
        sys.exit(f"{gate} was never opened")
    time.sleep(0.005)
subprocess.run(action, shell=True, check=True)
os.close(lease)
sys.exit(child.wait())
