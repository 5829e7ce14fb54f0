"""An answer in the making."""

from dataclasses import dataclass


@dataclass(kw_only=True)
class Attempt:
    typed: str = ""
    has_hint: bool = False

    @property
    def warning(self) -> str:
        """What leaving it would cost."""
        return "The answer that you have begun will be lost." if self.typed.strip() else ""
