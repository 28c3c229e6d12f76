"""Prose with `round:` quotes that round."""

from markupsafe import Markup

from sceneboard.model.spelling import suggestion
from sceneboard.rounds.comparing import same_figures
from sceneboard.site.prose_files import ProseFile
from sceneboard.site.quotes import BadQuote, Quote
from sceneboard.site.rounds.addresses import round_address
from sceneboard.standings.board import PastRound, Standings
from sceneboard.wording import name_some

_LABEL = Markup('<p class="round">Describes {} evaluation round: {}.</p>')


def standings_quoted(quote: Quote, source: str, file: ProseFile, today: Standings) -> Standings:
    """Those of the round that the quote or else its file names. Without either, today's."""
    name = quote.arguments.get("round", file.round)
    if past := _find(name, today):
        return past.standings
    ids = [own.id for own in today.rounds]
    choose = f"{suggestion(name, ids)}name one of the stored rounds, {name_some(ids, 10)}; or " if ids else ""
    if "round" in quote.arguments:
        raise BadQuote(f"there is no stored round '{name}'.", f"{choose}remove `round=`.")
    if file.is_past and quote.changes_with_results:
        message = f"this text describes an earlier round, but {{{{{source}}}}} would be today's."
        raise BadQuote(message, f"{choose}write that round's number in its place, or remove `round:`.")
    return today


def round_label(name: str, today: Standings) -> Markup:
    """The line above such prose. It leads to the round's page, if the round is stored."""
    if (past := _find(name, today)) is None:
        return _LABEL.format("an earlier", name)
    link = Markup('<a href="{}">{}</a>').format(round_address(past), past.label)
    return _LABEL.format("the latest" if same_figures(past.standings, today) else "an earlier", link)


def _find(name: str, today: Standings) -> PastRound | None:
    """By its id, or by a name that no other round has."""
    named = [past for past in today.rounds if past.label == name]
    return next((past for past in today.rounds if past.id == name), named[0] if len(named) == 1 else None)
