"""Analyses as cards, encounter sheets and screens: wording and order."""
