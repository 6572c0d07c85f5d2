"""The odds of a creature or a fight, as frozen values."""
