"""The figure that shows what the models made: a row for each case, a column for each model."""
