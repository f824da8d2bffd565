"""Citations, and the numbers of chapters, figures and tables."""
