"""How the site looks after itself, and what it tells its owner."""
