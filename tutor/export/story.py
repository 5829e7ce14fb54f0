"""`rule-tutor why`: a story as text or JSON."""

import json
from collections.abc import Iterator

from tutor.course.why import Story
from tutor.render.glyphs import Glyphs


def story_as_text(story: Story, glyphs: Glyphs) -> Iterator[str]:
    digits = max((len(str(step)) for step, _ in story.moments if step), default=0)
    lines = [story.verdict, *(f"  step {step:>{digits}}  {text}" if step else text for step, text in story.moments)]
    return (glyphs.finish(glyphs.spell(line)) for line in lines)


def story_as_json(story: Story) -> str:
    moments = [moment._asdict() for moment in story.moments]
    return json.dumps({"verdict": story.verdict, "transactions": story.holders, "steps": moments}, ensure_ascii=False)
