"""A simulated firm for each student, and marks from a truth that only the teacher holds."""
