"""The rules of Klondike Rush."""
