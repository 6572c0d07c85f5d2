"""The documents that Foundry VTT exports, of its game systems dnd5e and pf1."""
