"""The rules of Double Klondike."""
