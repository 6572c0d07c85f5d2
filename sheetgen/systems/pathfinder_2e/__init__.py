"""Pathfinder second edition."""
