"""What the page can ask of the server. Each module has a `routes` blueprint, which `server.py` lists."""
