"""The shelf of books in the user's data folder: where it is, what is on it, and how a book is stored."""
