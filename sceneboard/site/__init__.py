"""Turns standings and media into the files of a site."""
