"""Runs models on tasks through Inspect AI, or exports the tasks for Harbor."""
