"""The Pathfinder Reference Document as devonjones/PSRD-Data has it: SQLite databases, and JSON."""
