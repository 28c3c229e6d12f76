"""The geometry of charts. Positions are percentages, so a chart stretches while its text keeps its size."""
