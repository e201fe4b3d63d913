"""The rules of Double Solitaire."""
