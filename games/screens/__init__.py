"""What each screen shows, as plain values. Templates get these, and never a match or its deck."""
