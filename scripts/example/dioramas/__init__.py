"""The arrangement of props that each case asks for."""
