"""What the readers of every game share: plain text that knows where it was typed, and its tokens."""
