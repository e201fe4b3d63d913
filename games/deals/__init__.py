"""The daily deal and races: one secret deal that several people each play alone."""
