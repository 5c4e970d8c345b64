"""An optional language model behind an OpenAI-compatible endpoint, which can add one suggestion for a Joker."""

from bot.language_model.client import LanguageModel, ModelError

__all__ = ["LanguageModel", "ModelError"]
