"""The elite and weak adjustments."""
