"""Headless Chromium, a loopback server for it to read from, and the viewer driven inside it."""
