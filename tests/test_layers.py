import re
from pathlib import Path

import tutor

LAYERS = [
    "text",
    "system",
    "patterns",
    "readers",
    "trace",
    "algorithms",
    "mining",
    "render",
    "course",
    "quiz",
    "export",
    "exam",
    "authoring",
    "tui",
    "cli",
]


def test_imports_point_down_the_layers_and_only_the_screens_use_textual():
    for file in Path(tutor.__file__).parent.glob("*/**/*.py"):
        layer, source = file.relative_to(Path(tutor.__file__).parent).parts[0], file.read_text(encoding="utf-8")
        assert set(re.findall(r"from tutor\.(\w+)", source)) <= set(LAYERS[: LAYERS.index(layer) + 1]), file
        assert layer == "tui" or not re.search(r"(from|import) textual", source), file
