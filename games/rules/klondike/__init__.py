"""The rules of Klondike and Double Klondike, which differ by their numbers."""
