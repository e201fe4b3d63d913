"""What must hold on every page, or across features."""
