"""The socket: who may open one, and what is said on it."""
