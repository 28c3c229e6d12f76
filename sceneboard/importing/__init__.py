"""Adds other tools' results to a snapshot."""

from sceneboard.importing.merge import ImportResult, import_results

__all__ = ["ImportResult", "import_results"]
