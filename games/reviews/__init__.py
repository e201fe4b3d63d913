"""Reviews of finished games, and practice from any position."""
