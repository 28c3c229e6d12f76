"""Checks a built site in a real browser, and reports with screenshots."""

from sceneboard.qa.findings import Outcome, Report
from sceneboard.qa.runner import check_site

__all__ = ["Outcome", "Report", "check_site"]
