"""`build --anonymous`: leaves out who made a site, and checks that nothing still tells."""
