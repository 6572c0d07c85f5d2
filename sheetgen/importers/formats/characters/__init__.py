"""Player characters of 5e, from tools that store their choices and not their totals."""
