"""Publishes a built site to a Hugging Face static Space."""

from sceneboard.publishing.report import Publication
from sceneboard.publishing.steps import publish

__all__ = ["Publication", "publish"]
