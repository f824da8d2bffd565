"""With dates: judge a rule on later rows than it was chosen on, and see whether they drift."""
