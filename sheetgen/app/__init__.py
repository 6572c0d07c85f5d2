"""The browser app: a local page over an ordinary project folder."""
