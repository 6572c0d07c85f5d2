"""`template` and `adjust`: a stat block rewritten into another, which is then read like any other.

Each change is a function that is given a `Rewriter`. `steps.vary` makes the changes in order.
"""
