"""Asks a vision model for verdicts on outputs. `suites/judge` scores what this stores."""
