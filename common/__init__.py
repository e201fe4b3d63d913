"""What any app may import. It knows nothing of players or cards."""
