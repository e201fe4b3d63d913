"""Computer players, hints and the solver: pure, and usable without Django."""
