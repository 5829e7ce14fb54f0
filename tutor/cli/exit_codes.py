"""How a command ends, when it is not with 0."""

WRONG = 1
BAD_INPUT = 2
INTERRUPTED = 130
