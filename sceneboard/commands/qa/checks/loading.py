"""Pages and their scenes load, however a reader comes upon them."""

from sceneboard.commands.qa.findings import NothingToCheck, Outcome
from sceneboard.commands.qa.session import QaSession
from sceneboard.wording import counted

RACE_STOPS = 8
MOST_VIEWS = 4


def pages(session: QaSession, outcome: Outcome) -> str:
    """Every page must load, show text, be in standards mode and raise no alert."""
    for visit in session.desktop_tour:
        outcome.add(visit.address, session.load_faults[visit.address])
        if not visit.page.locator("body").inner_text().strip():
            outcome.add(visit.address, ["The page shows no text."])
        if visit.page.evaluate("document.compatMode") != "CSS1Compat":
            outcome.add(visit.address, ["The page is in quirks mode. It needs a doctype and a plain <head>."])
        for alert in filter(str.strip, visit.page.get_by_role("alert").all_inner_texts()):
            outcome.add(visit.address, [f"The page says: {alert.strip()}"])
    return f"{counted(len(session.addresses), 'page')}, read from top to foot."


def scrolling(session: QaSession, outcome: Outcome) -> str:
    """Race down each long page while it loads. The views that end up on screen must still draw."""
    raced = 0
    for address in session.addresses:
        with session.visit(address) as visit:
            # A page that builds itself has no height to race through until it has.
            visit.wait_until(lambda: not visit.page.locator("[aria-busy=true]:not(scene-view)").count())
            if visit.ask("screens") <= 1:
                continue
            raced += 1
            visit.ask("race", RACE_STOPS)
            visit.ask("scrollToShare", 1)
            faults = visit.screen_faults() or visit.scroll_to_each_view(MOST_VIEWS, visit.screen_faults)[1]
            outcome.add(address, faults)
            if faults:
                session.photograph(visit, outcome, address)
    if not raced:
        raise NothingToCheck("Every page fits on one screen.")
    return f"{counted(raced, 'page')}, raced to the foot and back while loading."
