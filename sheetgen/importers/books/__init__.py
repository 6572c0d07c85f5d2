"""Adding books to the shelf: getting their files, and reading those into entries."""
