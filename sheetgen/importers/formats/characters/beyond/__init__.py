"""The JSON that D&D Beyond gives for a character."""
