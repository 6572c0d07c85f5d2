"""Pathfinder 2e stat blocks as text.

`blocks` finds each block, `entries` cuts it into statistics and abilities with the help of `names`, and
`keys` puts those under our keys. Obsidian's notes use `keys` too.
"""
