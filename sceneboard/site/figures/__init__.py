"""Figures in prose: found in the Markdown, published, and arranged in rows and grids."""
