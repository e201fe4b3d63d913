"""Every read that a page needs, and who may see what."""
