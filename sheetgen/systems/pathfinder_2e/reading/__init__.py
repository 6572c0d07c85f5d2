"""A stat block's text into typed values."""
