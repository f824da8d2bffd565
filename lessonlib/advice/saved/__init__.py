"""A rule as it is kept in a file: what it decides by, and what it promised."""
