"""Children: their parent's pages, their own home, and how each gets in."""
