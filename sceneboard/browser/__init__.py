"""Headless Chromium, and a loopback server for it to read from."""
