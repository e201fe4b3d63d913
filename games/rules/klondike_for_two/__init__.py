"""The rules of Klondike for Two."""
