"""axe-core's rules, in both themes."""

from typing import Literal

from sceneboard.bundle import DIST, bundle_entry
from sceneboard.problems import name_some
from sceneboard.qa.findings import Outcome, counted
from sceneboard.qa.session import Session
from sceneboard.qa.visit import Visit


def accessibility(session: Session, outcome: Outcome) -> str:
    for desktop, phone in zip(session.desktop_tour, session.phone_tour, strict=True):
        audits = {
            "light": _audit(session, desktop, "light"),
            "dark": _audit(session, desktop, "dark"),
        }
        session.photograph(desktop, outcome, f"{desktop.address}, dark")
        desktop.page.emulate_media(color_scheme="light")
        audits["phone"] = _audit(session, phone, "light")
        for fault in dict.fromkeys(fault for faults in audits.values() for fault in faults):
            looks = ", ".join(look for look, faults in audits.items() if fault in faults)
            outcome.add(f"{desktop.address}, {looks}", [fault])
    return f"axe-core on {counted(len(session.addresses), 'page')}: light, dark and on a phone."


def _audit(session: Session, visit: Visit, theme: Literal["light", "dark"]) -> list[str]:
    # The site's host has no such folder, and the site's own origin passes any policy that a page sets.
    folder = f"{session.base}.qa/"
    visit.page.route(f"{folder}*", lambda route: route.fulfill(path=DIST / route.request.url[len(folder) :]))
    visit.page.emulate_media(color_scheme=theme)
    visit.settle()
    return [
        f"{found['help']} ({found['id']}): {name_some(found['targets'], 3)}. {found['advice']}"
        for found in visit.ask("audit", folder + bundle_entry("axe.js").files[0])
    ]
