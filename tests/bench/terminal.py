"""A program in a real pseudo-terminal, timed from outside."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import time

ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[A-Za-z]")
COUNTER = re.compile(rb"step (\d+)/(\d+)")
# An installed package has its bytecode, as Textual does, so the checkout must be allowed to write its own.
UNSET = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
READ_BYTES = 1 << 20
SCREEN_BYTES = 20_000  # enough of the latest output to hold the step counter
KEYS = {
    "right": b"\x1b[C",
    "left": b"\x1b[D",
    "up": b"\x1b[A",
    "down": b"\x1b[B",
    "home": b"\x1b[H",
    "end": b"\x1b[F",
    "enter": b"\r",
    "escape": b"\x1b",
    "ctrl+r": b"\x12",
}


class Terminal:
    def __init__(self, command, columns=120, rows=36, stdin=None, env=None):
        self.data = tempfile.TemporaryDirectory()
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {name: value for name, value in os.environ.items() if name not in UNSET}
        environment |= {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "RULE_TUTOR_DATA": self.data.name,
            **(env or {}),
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=stdin or slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        self.step = self.steps = None
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        self.data.cleanup()

    def send(self, key):
        os.write(self.master, KEYS.get(key) or key.encode())

    def read(self, seconds):
        """Takes in what the program has written, waiting this long for the first of it."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        self.output += os.read(self.master, READ_BYTES)
        if counters := COUNTER.findall(ESCAPES.sub(b"", self.output[-SCREEN_BYTES:])):
            self.step, self.steps = map(int, counters[-1])
        return True

    def until(self, done, patience=60):
        """The time at which `done()` came true."""
        deadline = time.perf_counter() + patience
        while not done():
            self.read(0.05)
            if time.perf_counter() > deadline:
                raise TimeoutError(ESCAPES.sub(b"", self.output[-SCREEN_BYTES:]).decode(errors="replace"))
        return time.perf_counter()

    def settle(self, seconds=0.04):
        while self.read(seconds):
            pass

    def first_frame(self):
        return self.until(lambda: self.step) - self.started

    def key_to_paint(self, key):
        """Until the step counter, which is at the bottom of the screen, has changed."""
        self.settle()
        before = self.step
        start = time.perf_counter()
        self.send(key)
        return self.until(lambda: self.step != before) - start
