"""Signals a command some time after it has printed a text; see `interrupt` in helpers.bash."""

import signal
import subprocess
import sys
import time

name, text, seconds, *command = sys.argv[1:]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
    for line in child.stdout:
        sys.stdout.write(line)
        if text in line:
            break
    time.sleep(float(seconds))
    child.send_signal(signal.Signals["SIG" + name])
    sys.stdout.write(child.stdout.read())
sys.exit(child.returncode if child.returncode >= 0 else 100 - child.returncode)
