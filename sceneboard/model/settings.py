"""The shape of site.yaml. Field docstrings become the published JSON Schema's descriptions."""

# ruff: noqa: RUF012  (pydantic copies each default)

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sceneboard.model.metric_settings import FootnoteConfig, MetricConfig, RankBy, Rounding
from sceneboard.model.paper_settings import ReviewConfig, TeaserOrFile
from sceneboard.model.scene_settings import SceneConfig
from sceneboard.model.setting_values import (
    Amount,
    AnyCase,
    Better,
    Colour,
    Date,
    Link,
    Number,
    Point,
    Settings,
    Texts,
    Weights,
    listed,
)
from sceneboard.model.submission_settings import SubmissionsConfig

SpaceColour = Literal["red", "yellow", "green", "blue", "indigo", "purple", "pink", "gray"]


class Author(Settings):
    name: str
    url: Link | None = None
    affiliations: Texts = []
    note: str = ""
    """A footnote, such as 'Equal contribution'."""


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


AuthorOrName = Annotated[Author, BeforeValidator(_named, json_schema_input_type=Author | str)]


class ModelConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    provider: str = ""
    """Chooses the colour and the mark."""
    agent: str = ""
    """The scaffold that ran the model."""
    effort: str = ""
    """The reasoning effort or other configuration, such as 'high'."""
    open_weights: bool = False
    self_hosted: bool = False
    """Says why the model has no cost, if it has no price."""
    price: str = ""
    """The entry of `prices` to use. Defaults to the model's id."""
    url: Link | None = None
    color: Colour | None = None
    """Replaces the provider's colour."""
    method: str = ""
    """Variants of one method share a colour and join in a curve. `columns.variant` fills this in."""
    description: str = ""
    """For the model's own page, in Markdown."""
    links: dict[str, Link] = {}
    """Paper, code or any other label."""
    notes: Texts = []
    """Caveats for the model's own page, in Markdown."""
    footnotes: Annotated[
        list[FootnoteConfig],
        BeforeValidator(listed, json_schema_input_type=list[FootnoteConfig] | FootnoteConfig),
    ] = []


class MethodConfig(Settings):
    """What the variants of one method have in common. A model's own settings come first."""

    name: str = ""
    """The name of its curve. Defaults to the id."""
    provider: str = ""
    color: Colour | None = None
    description: str = ""
    links: dict[str, Link] = {}


class Price(Settings):
    """List prices in USD per million tokens."""

    input: Amount
    output: Amount
    cached_input: Amount | None = None
    """Defaults to `input`."""
    cache_write: Amount | None = None
    """Defaults to `input`."""
    cache_write_1h: Amount | None = None
    """For cache writes that last an hour, where a log tells them apart. Defaults to twice `input`."""
    reasoning: Amount | None = None
    """Defaults to `output`."""
    date: Date | None = None
    """When the price applied. Of several, the latest on or before the track's date is used."""


Prices = Annotated[list[Price], BeforeValidator(listed, json_schema_input_type=list[Price] | Price)]


class Camera(Settings):
    """A reference view, in the scene file's own coordinates."""

    position: Point
    target: Point
    fov: Annotated[float, Field(gt=0, lt=180)] = 40
    """Vertical field of view, in degrees."""


class CaseConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    prompt: str = ""
    images: Texts = []
    """Input pictures, as paths inside the snapshot."""
    links: dict[str, Link] = {}
    """Shown under the case's name in the explorer, such as a download or a demo."""
    groups: dict[str, str] = {}
    """The case's group under each grouping, such as {domain: indoor}."""
    camera: Camera | None = None
    weight: Annotated[float, Field(gt=0)] = 1
    """What the case weighs in a mean, unless the table has a `weight` for it."""
    featured: bool = False
    """Shows the case as a live card on the home page."""
    private: bool = False
    """Counts toward scores and appears nowhere."""


class TaskExample(Settings):
    """One worked example for the Task Format section. The texts are Markdown."""

    case: str = ""
    model: str = ""
    """Whose saved output to show. Defaults to the best-ranked model that has one."""
    instructions: str = ""
    inputs: str = ""
    output: str = ""
    evaluator: str = ""


class TrackConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    description: str = ""
    metric: str = "Score"
    """What the score is called, such as 'PSNR'."""
    column: str = ""
    """The column that holds this track's score, in a table with one column per track."""
    better: Better = "higher"
    range: tuple[Number, Number] | None = None
    """The lowest and highest possible score. Defaults to [0, 1] if every score lies there."""
    metrics: Texts = []
    """The ids of the metrics to show, in order. Defaults to all."""
    rank_by: RankBy = {}
    """A metric's id, by default the first. Several, each with a weight, give a weighted mean rank."""
    against: str = ""
    """The metric on the trade-off chart's other axis. Defaults to the cost."""
    table: str = ""
    """A table that holds this track's results alone, as a path inside the snapshot."""
    replaced_by: Texts = []
    """Tables of re-runs, as `sceneboard replace` adds them. The last replaces the track's other results."""
    weights: Weights = {}
    """The component columns whose weighted sum is the score."""
    components: dict[str, str] = {}
    """Columns to show as sub-scores, each with its label. Weighted components are always shown."""
    groups: Texts = []
    """Columns that put each case in a group, such as domain or difficulty."""
    combine: Weights = {}
    """Makes this an overall track: the weighted sum of other tracks."""
    combine_ranks: bool = False
    """Combines each model's ranks on those tracks, in place of its scores."""
    reported: Annotated[Literal["exclude", "rank"], AnyCase] = "exclude"
    """Whether a model with a reported total, but no cases, ranks beside those that have cases."""
    cost: Annotated[Literal["median", "mean"], AnyCase] = "median"
    zero_cost: Annotated[Literal["unknown", "free"], AnyCase] | None = None
    """Replaces the site's `zero_cost` on this track."""
    date: Date | None = None
    """When this track's results were taken, which selects its prices. Defaults to the site's `date`."""
    cases: list[str] | None = None
    """The cases a model must finish, by default all that any model has. They may be the table's columns."""
    missing: Annotated[Literal["exclude", "zero", "skip"], AnyCase] = "exclude"
    """What a missing case does. On an overall track, `skip` ranks a model on the tracks that it has."""
    blocked: Annotated[Literal["exclude", "zero"], AnyCase] = "exclude"
    invalid_score: Number | None = None
    """What an invalid trial scores. Required where 0 is not the worst score."""
    pass_score: Number | None = None
    """The score at which a run passes, for pass@k. Defaults to 1 where every run scores 0 or 1."""
    note: str = ""
    """A caveat to show under the board."""
    example: TaskExample | None = None
    scorer: str = ""
    """For outputs: geometry, images, masks, judge. For answers: fields, grid3d, repair, code4scene.

    Or your own.
    """
    options: dict[str, Any] = {}
    """The settings of a scorer that measures outputs, such as {threshold: 0.02}."""
    scorer_hash: str = ""
    """Pins the scorer's source. An edited scorer then refuses to run."""
    publish_answers: bool = False
    """Publishes gold, raw answers and tool steps; and a measured track's ground truths and error maps."""

    @model_validator(mode="after")
    def _range_rises(self) -> Self:
        if self.range and self.range[0] >= self.range[1]:
            raise ValueError("`range` must be [lowest, highest]")
        return self


class Ignored(Settings):
    """What to leave out of the tables, by name."""

    columns: Texts = []
    """Columns that are known to be unused, or that are no models in a table with a column for each."""
    cases: Texts = []
    models: Texts = []
    runs: Texts = []


class Hero(Settings):
    """The scene at the top of the home page. Whatever is left out is chosen from the leading model."""

    track: str = ""
    case: str = ""
    model: str = ""


class Credit(Settings):
    author: str
    licence: str = ""
    url: Link | None = None


class Originals(Settings):
    """Ways to reach a scene's untouched file. Both publish it whole, metadata included."""

    download: bool = False
    viewer: Link | None = None
    """An outside viewer's address, in which {url} stands for the file's."""


class SpaceCard(Settings):
    emoji: str = "🏙️"
    short_description: str = ""
    """At most 60 characters."""
    color_from: SpaceColour = "indigo"
    color_to: SpaceColour = "gray"
    tags: list[str] = []
    models: list[str] = []
    datasets: list[str] = []


def _by_id(value: Any) -> Any:
    """A plain list of ids gives each the default settings."""
    is_ids = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return {item: {} for item in value} if is_ids else value


class SiteConfig(Settings):
    """A Sceneboard snapshot's site.yaml. Every key is optional."""

    is_anonymous: ClassVar[bool] = False
    """True of the settings that `build --anonymous` works from."""

    title: str = "Leaderboard"
    tagline: str = ""
    """The claim, in one sentence."""
    date: Date | None = None
    """When the results were taken."""
    url: Link | None = None
    """The site's public address, which link previews need."""
    sample: bool = False
    """Says on every page that the data is invented."""
    credit: str = ""
    """Where the data comes from, in Markdown. Shown at the foot of every page."""
    authors: Annotated[list[AuthorOrName], BeforeValidator(listed)] = []
    venue: str = ""
    links: dict[str, Link] = {}
    """Buttons under the title: paper, code, dataset or any other label."""
    bibtex: str = ""
    abstract: str = ""
    """In Markdown. content/abstract.md does the same."""
    teaser: TeaserOrFile | None = None
    """The figure under the title. For several files, write content/teaser.md."""
    results: bool = True
    """False says that this is a paper's page with no results, whatever other tables the folder holds."""
    review: ReviewConfig = Field(default_factory=ReviewConfig)
    accent: Colour | None = None
    logo: str = ""
    """A picture, as a path inside the snapshot."""
    hero: Hero = Field(default_factory=Hero)
    sections: list[str] | None = None
    """The home page's sections in order: leaderboard, task, featured, player, citation and prose names."""
    columns: dict[str, str] = {}
    """The table's own name for each column, where it differs. `variant` adds a column to the model's id."""
    ignore: Ignored = Field(default_factory=Ignored)
    metrics: Annotated[dict[str, MetricConfig], BeforeValidator(_by_id)] = {}
    rounding: Rounding = "cut"
    """A cut figure never flatters. `nearest` rounds half up, as most papers do."""
    tracks: dict[str, TrackConfig] = {}
    compare: list[str] = []
    """Tracks to show side by side, such as access settings."""
    models: Annotated[dict[str, ModelConfig], BeforeValidator(_by_id)] = {}
    only_listed_models: bool = False
    """Ranks only the models under `models`. Other variants of their methods become points on its curve."""
    unfinished: Annotated[Literal["list", "hide"], AnyCase] = "list"
    """`hide` leaves a model that is not ranked on a track off that track's pages, with its files."""
    methods: dict[str, MethodConfig] = {}
    cases: Annotated[dict[str, CaseConfig], BeforeValidator(_by_id)] = {}
    prices: dict[str, Prices] = {}
    zero_cost: Annotated[Literal["unknown", "free"], AnyCase] = "unknown"
    """What a recorded cost of 0 means. Many tools write 0 where they know no price."""
    credits: dict[str, Credit] = {}
    """Credits for scene files, keyed by a pattern such as 'scenes/harbour/*'. The last match wins."""
    scenes: dict[str, SceneConfig] = {}
    """The up axis and unit of 3D files, keyed by a pattern as `credits` is. The last match wins."""
    originals: Originals = Field(default_factory=Originals)
    space: SpaceCard = Field(default_factory=SpaceCard)
    submissions: SubmissionsConfig = Field(default_factory=SubmissionsConfig)
