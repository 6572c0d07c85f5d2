"""Characters of Pathfinder second edition."""
