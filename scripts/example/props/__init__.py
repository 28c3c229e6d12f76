"""The things that stand in the dioramas. Each faces +z and rests on y = 0, in metres."""
