"""The decks in slides/, which hold no result of their own and take each from a built chapter."""
