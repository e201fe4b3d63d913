"""The database itself: its locks, its schema, its backups and its health."""
