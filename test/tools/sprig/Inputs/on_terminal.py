"""usage: on_terminal.py COMMAND... Runs it on a pseudo-terminal, and shows escapes as <ESC>."""

import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
process = subprocess.Popen(sys.argv[1:], stdout=theirs, stderr=theirs)
os.close(theirs)
text = b""
try:
    while chunk := os.read(ours, 4096):
        text += chunk
except OSError:  # how Linux reports that the other end has closed
    pass
sys.stdout.buffer.write(text.replace(b"\033", b"<ESC>").replace(b"\r", b""))
print(f"status {process.wait()}")
