"""The solver, and what rests on it. Only the solver's own modules import NumPy."""
