"""The mistakes that students make. Each enters the catalogue as its module is imported."""

from tutor.quiz.mistakes import counting, results, trees, variants, wider  # noqa: F401
from tutor.quiz.mistakes.base import MISTAKES, Mistake

__all__ = ["MISTAKES", "Mistake"]
