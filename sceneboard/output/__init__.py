"""Puts a site's files into a folder, so that no page ever breaks and nobody else's file is touched."""

from sceneboard.output.card import space_card
from sceneboard.output.destination import check_destination
from sceneboard.output.plan import NotStanding
from sceneboard.output.record import read_record
from sceneboard.output.writer import WrittenSite, write_site

__all__ = [
    "NotStanding",
    "WrittenSite",
    "check_destination",
    "read_record",
    "space_card",
    "write_site",
]
