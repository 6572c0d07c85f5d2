"""What the games' variants share: edits to a stat block's text."""
