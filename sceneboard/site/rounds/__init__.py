"""What a site shows of its stored rounds: their pages, movement, history and quoted figures."""
