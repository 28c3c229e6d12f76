"""Proves the tests, by breaking the rules that they guard one at a time."""
