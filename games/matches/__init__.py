"""The core: starting, playing, ending and replaying a match. It imports no feature."""
