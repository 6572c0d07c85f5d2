"""The .monster files of Tetra-cube's stat block generator."""
