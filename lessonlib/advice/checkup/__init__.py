"""Whether a rule still holds on later cases: outcomes, measures, a verdict, and then words."""
