"""The pseudocode that an algorithm follows."""


class Pseudocode:
    """Lines written as `label | text`. A step names its line by label; a line may have none."""

    def __init__(self, title: str, listing: str) -> None:
        rows = [line.partition("| ") for line in listing.strip().splitlines()]
        self.title = title
        self.lines = [text for _, _, text in rows]
        self.line_of = {label.strip(): number for number, (label, _, _) in enumerate(rows) if label.strip()}
