"""The home page, and the frame round every page."""
