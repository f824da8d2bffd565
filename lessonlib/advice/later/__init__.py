"""A saved rule meets a later batch of cases. `apply` and `check` both start here."""
