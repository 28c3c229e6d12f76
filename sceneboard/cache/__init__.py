"""A content-addressed store for work that is slow to repeat."""

from sceneboard.cache.store import DEFAULT_CACHE, NAME_DIGITS, Cache, Entry, content_hash

__all__ = ["DEFAULT_CACHE", "NAME_DIGITS", "Cache", "Entry", "content_hash"]
