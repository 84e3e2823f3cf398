"""Signals a command some time after it has printed a text; see `interrupt` in helpers.bash."""

import fcntl
import os
import signal
import subprocess
import sys
import time

name, text, seconds, *command = sys.argv[1:]
reading, writing = os.pipe()
fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
with subprocess.Popen(command, stdout=writing) as child, open(reading, "rb", 256) as output:
    os.close(writing)
    for line in output:
        sys.stdout.buffer.write(line)
        if text.encode() in line:
            break
    time.sleep(float(seconds))
    child.send_signal(signal.Signals["SIG" + name])
    sys.stdout.buffer.write(output.read())
sys.exit(child.returncode if child.returncode >= 0 else 100 - child.returncode)
