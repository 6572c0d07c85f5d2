"""Spells: their keys, their amounts, their names, and the values that a caster's lists read into."""
