"""The characters that Foundry VTT exports from its dnd5e system, versions 3 to 5."""
