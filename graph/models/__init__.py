"""The roles as a language model plays them, at any OpenAI-compatible endpoint."""
