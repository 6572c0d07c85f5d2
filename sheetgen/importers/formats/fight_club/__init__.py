"""The XML compendiums of Fight Club 5 and Game Master 5."""
