"""Foundry's pf2e system: Pathfinder second edition."""
