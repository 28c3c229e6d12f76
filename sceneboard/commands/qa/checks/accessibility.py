"""axe-core's rules, in both themes."""

import gzip
from typing import Literal

from sceneboard.bundle import DIST, bundle_entry
from sceneboard.commands.qa.findings import Outcome
from sceneboard.commands.qa.session import QaSession
from sceneboard.commands.qa.visit import Visit
from sceneboard.wording import counted, name_some

# The dark theme changes only colours, so the other rules would find what they found in the light.
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def accessibility(session: QaSession, outcome: Outcome) -> str:
    """Audit every page with axe-core: light, dark and on a phone."""
    axe = gzip.decompress((DIST / bundle_entry("axe.js").files[-1]).read_bytes())
    # No site has a dot file, and an address on the site's own origin passes the policy that a page may set.
    axe_address = f"{session.base}.axe.js"
    for desktop, phone in zip(session.desktop_tour, session.phone_tour, strict=True):
        for visit in (desktop, phone):
            visit.page.route(
                axe_address, lambda route: route.fulfill(body=axe, content_type="text/javascript")
            )
        audits = {
            "light": _audit(desktop, axe_address, "light"),
            "dark": _audit(desktop, axe_address, "dark"),
        }
        session.photograph(desktop, outcome, f"{desktop.address}, dark")
        desktop.page.emulate_media(color_scheme="light")
        audits["phone"] = _audit(phone, axe_address, "light")
        for fault in dict.fromkeys(fault for faults in audits.values() for fault in faults):
            looks = ", ".join(look for look, faults in audits.items() if fault in faults)
            outcome.add(f"{desktop.address}, {looks}", [fault])
    return f"axe-core on {counted(len(session.addresses), 'page')}: light, dark and on a phone."


def _audit(visit: Visit, axe_address: str, theme: Literal["light", "dark"]) -> list[str]:
    visit.page.emulate_media(color_scheme=theme)
    visit.settle()
    return [
        f"{found['help']} ({found['id']}): {name_some(found['targets'], 3)}. {found['advice']}"
        for found in visit.ask("audit", axe_address, _COLOUR_RULES if theme == "dark" else None)
    ]
