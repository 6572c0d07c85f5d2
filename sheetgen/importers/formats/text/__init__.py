"""Stat blocks as text: plain, pasted from a PDF, Markdown or Homebrewery.

`document` is the format. It cuts the text into `lines`, has `reflow` mend their breaks and `boundaries` find
each stat block among them, and hands the block to `fifth_block` or `pathfinder_block`. Last, `doubts` checks
the creature against its text. The other modules serve those. The blocks of Pathfinder 2e are taken out
first, by `second_edition`.
"""
