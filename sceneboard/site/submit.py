"""The Submit section, made from the rules that `check` applies. It names no private case."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from sceneboard.artifacts.kinds import stem_of
from sceneboard.files.submitted import SUBMISSIONS
from sceneboard.problems import Problems
from sceneboard.site.content import ProseSection
from sceneboard.site.private_names import refuse_private_names
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.columns import Columns
from sceneboard.submissions.admitting import SECTION, is_open
from sceneboard.submissions.folder import MODEL_FILE
from sceneboard.submissions.rules import TrackRules, Way, track_rules
from sceneboard.wording import counted

_EXAMPLE_CASES = 6
_STEPS = Markup(
    "<p>Make a folder <code>submissions/&lt;id&gt;/</code>, named for your model, and {pull_request}. "
    "It may hold up to {megabytes:,} MB: the results that each track asks for below, and a "
    "<code>model.yaml</code>.</p>"
    "<pre><code>name: My model\nprovider: My lab\nlinks: {{paper: https://…}}</code></pre>"
    "<p>Check it first, from the benchmark’s folder. The report lists any fault, or shows where you would "
    "rank. Only the maintainers mark an entry as verified.</p>"
    "<pre><code>sceneboard check \\\n  submissions/&lt;id&gt; --src .</code></pre>"
)
_WHAT_TO_SEND = {
    Way.TRIALS: Markup("Send <code>results.csv</code>, with a row for each run of each case."),
    Way.TOTALS: Markup("Send <code>results.csv</code>, with one row of totals."),
    Way.ANSWERS: Markup("Send each raw answer as <code>answers/{level}&lt;case&gt;/&lt;id&gt;.txt</code>."),
    Way.OUTPUTS: Markup("Send each output as <code>{output}</code>, in the same frame and unit as its case."),
}


def with_submit_section(
    prose: list[ProseSection], snapshot: Snapshot, problems: Problems
) -> list[ProseSection]:
    """Add it if the site takes submissions. The author's content/submit.md goes above the rules."""
    described = [snapshot.folder / SUBMISSIONS / model / MODEL_FILE for _, model in snapshot.submitted]
    refuse_private_names(snapshot, described, problems)
    if problems.found or not is_open(snapshot):
        return prose
    rules = track_rules(snapshot)
    own = next((each for each in prose if each.id == SECTION), ProseSection(SECTION, "Submit", Markup(), {}))
    steps = _steps(snapshot) if rules else Markup("<p>No track takes submissions yet.</p>")
    by_track = {
        track: own.html_by_track.get(track, Markup()) + Markup().join(_track(each, snapshot, len(rules) > 1))
        for track, each in rules.items()
    }
    section = replace(own, html=own.html + steps, html_by_track=own.html_by_track | by_track)
    return [*(each for each in prose if each.id != SECTION), section]


def _steps(snapshot: Snapshot) -> Markup:
    settings, pull_request = snapshot.config.submissions, Markup("open a pull request")
    if settings.repository and not snapshot.config.is_anonymous:
        link = Markup('<a href="{}" target="_blank" rel="noopener">{}</a>')
        pull_request = link.format(settings.repository, pull_request)
    return _STEPS.format(pull_request=pull_request, megabytes=settings.most_megabytes)


def _track(rules: TrackRules, snapshot: Snapshot, is_one_of_several: bool) -> Iterator[Markup]:
    level = f"{rules.id}/" if is_one_of_several else ""
    send = _WHAT_TO_SEND[rules.way].format(level=level, output=_output_path(rules, snapshot, level))
    mark = "This site scores them" if rules.way.is_scored_here else "Your row will be marked as self-reported"
    yield Markup("<p>{} {}.</p>").format(send, mark)
    if rules.way is not Way.TOTALS:
        yield Markup("<p>{}</p>").format(Markup(" ").join(_about_cases(rules)))
    if rules.way.is_scored_here and not rules.columns:
        return
    if rules.way.is_scored_here:
        yield Markup("<p>Give what the site cannot measure in <code>results.csv</code>.</p>")
    row = Markup("<tr><td><code>{}</code><td>{}")
    rows = Markup().join(row.format(*cells) for cells in _columns(rules, snapshot, is_one_of_several))
    yield Markup(
        '<div class="table-scroll" tabindex="0"><table><thead><tr><th>Column<th>Holds<tbody>{}</table></div>'
    ).format(rows)


def _output_path(rules: TrackRules, snapshot: Snapshot, level: str) -> str:
    """As the benchmark's own entries have theirs on a public case."""
    models = {*snapshot.trials["model"].unique()}
    own = (each for each in snapshot.artifacts if each.owner.track == rules.id and each.owner.model in models)
    like = next((each for each in own if each.role == "output"), None)
    if like is None:
        return f"outputs/{level}<case>/<id>/<name>.<ext>"
    if like.path.is_relative_to(snapshot.folder / "scenes"):
        return f"scenes/{level}<case>/<id>{like.path.name.removeprefix(stem_of(like.path))}"
    return f"outputs/{level}<case>/<id>/{like.path.name}"


def _about_cases(rules: TrackRules) -> Iterator[Markup]:
    if rules.public:
        shown = Markup(", ").join(
            Markup("<code>{}</code>").format(case) for case in rules.public[:_EXAMPLE_CASES]
        )
        if len(rules.public) > _EXAMPLE_CASES:
            rest = Markup(' and <a href="data/case-scores.json" target="_blank">{:,} more</a>')
            shown += rest.format(len(rules.public) - _EXAMPLE_CASES)
        cases = counted(len(rules.public), "public case" if rules.private else "case")
        yield Markup("The track has {}: {}. It takes {} of each.").format(cases, shown, rules.runs_text)
    if rules.private:
        yield Markup("Ask the maintainers how to run its {}.").format(
            counted(len(rules.private), "private case")
        )
    yield Markup("A missing case counts as a failure." if rules.may_miss else "You need every case to rank.")


def _columns(rules: TrackRules, snapshot: Snapshot, is_one_of_several: bool) -> Iterator[tuple[str, Markup]]:
    headers = Columns.of(snapshot.config)
    if is_one_of_several:
        yield headers.texts["track"], Markup("<code>{}</code>").format(rules.id)
    if rules.way is not Way.TOTALS:
        yield headers.texts["case"], Markup("The case’s id")
    if rules.runs[1] > 1:
        yield headers.texts["run"], Markup("The run’s number")
    for rule in sorted(rules.columns.values(), key=lambda rule: not rule.is_required):
        yield (
            rule.header,
            Markup("{}, {}{}").format(rule.label, rule.span, "" if rule.is_required else ". Optional"),
        )
    if rules.way is not Way.TOTALS:
        yield headers.texts["status"], Markup("<code>invalid</code> for a run with no valid answer. Optional")
    yield headers.numbers["cost"], Markup("USD for one case. Optional")
