"""A board in forms that leave the page: LaTeX, Markdown and SVG. Both the site and `export` offer them."""

MARK = "Written by Sceneboard"
"""Every exported file says so, which is how `export` tells its own files from an author's."""
SAMPLE_NOTE = "Sample data."
