"""Side-by-side timings. `scripts/bench` runs them."""
