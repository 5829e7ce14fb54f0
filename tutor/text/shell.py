"""Words of a command that a message suggests."""

import os
import re
import shlex

from tutor.text.words import harmless

_BARE = re.compile(r"[\w.][\w./:+-]*|/[\w./:+-]*")
# Within double quotes, sh and PowerShell still act on these.
_ACTIVE = re.compile(r'["$`!\\]')


def shell_word(text: str) -> str:
    """Written so that it stays one word. Double quotes do that in sh, cmd.exe and PowerShell alike."""
    text = harmless(text)
    if _BARE.fullmatch(text):
        return text
    if os.name == "nt":
        return '"' + text.replace('"', '""') + '"'
    return shlex.quote(text) if _ACTIVE.search(text) else f'"{text}"'


def shell_option(name: str, value: str) -> str:
    """A value that starts with a dash would be taken for another option, unless = joins it to its own."""
    return f"--{name}{'=' if value.startswith('-') else ' '}{shell_word(value)}"
