"""Forms turn what was typed into what actions take."""
