"""The preview: a site on loopback that is rebuilt, and reloads itself, when its snapshot changes."""

from sceneboard.serving.preview import serve

__all__ = ["serve"]
