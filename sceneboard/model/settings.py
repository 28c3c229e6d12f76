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
    """The name to show."""
    url: Link | None = None
    """The page that the name links to."""
    affiliations: Texts = []
    """Their institutions."""
    note: str = ""
    """A footnote, such as 'Equal contribution'."""


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


AuthorOrName = Annotated[Author, BeforeValidator(_named, json_schema_input_type=Author | str)]


class ModelConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    provider: str = ""
    """Who made the model. It chooses the colour and the logo."""
    agent: str = ""
    """The agent program that ran the model, such as a coding assistant."""
    effort: str = ""
    """The reasoning effort or other configuration, such as 'high'."""
    open_weights: bool = False
    """Tags the model as open, and lets readers filter by that."""
    self_hosted: bool = False
    """If the model has no price, the page gives this as the reason that it has no cost."""
    price: str = ""
    """The entry of `prices` to use. Defaults to the model's id."""
    url: Link | None = None
    """The model's own website."""
    color: Colour | None = None
    """Replaces the provider's colour."""
    method: str = ""
    """Variants of one method share a colour and join in a curve. `columns.variant` fills this in."""
    description: str = ""
    """For the model's own page, in Markdown. `content/models/<id>.md` does the same."""
    links: dict[str, Link] = {}
    """Buttons on the model's own page: paper, code or any other label."""
    notes: Texts = []
    """Caveats for the model's own page, in Markdown."""
    footnotes: Annotated[
        list[FootnoteConfig],
        BeforeValidator(listed, json_schema_input_type=list[FootnoteConfig] | FootnoteConfig),
    ] = []
    """Remarks on its numbers in the leaderboard."""


class MethodConfig(Settings):
    """What the variants of one method have in common. A model's own settings come first."""

    name: str = ""
    """The name of its curve. Defaults to the id."""
    provider: str = ""
    """Who made it. It chooses the colour and the logo."""
    color: Colour | None = None
    """Replaces the provider's colour."""
    description: str = ""
    """For its variants' pages, in Markdown. `content/models/<id>.md` does the same."""
    links: dict[str, Link] = {}
    """Buttons on its variants' pages: paper, code or any other label."""


class Price(Settings):
    """List prices in USD per million tokens."""

    input: Amount
    """For input tokens."""
    output: Amount
    """For output tokens."""
    cached_input: Amount | None = None
    """For input tokens that are read from a cache. Defaults to `input`."""
    cache_write: Amount | None = None
    """For input tokens that are written to a cache. Defaults to `input`."""
    cache_write_1h: Amount | None = None
    """For cache writes that last an hour, where a log tells them apart. Defaults to twice `input`."""
    reasoning: Amount | None = None
    """For reasoning tokens. Defaults to `output`."""
    date: Date | None = None
    """When the price applied. Of several, the latest on or before the track's date is used."""


Prices = Annotated[list[Price], BeforeValidator(listed, json_schema_input_type=list[Price] | Price)]


class Camera(Settings):
    """A reference view, in the scene's coordinates once it is turned so that Y is up."""

    position: Point
    """Where the camera stands."""
    target: Point
    """The point that it looks at."""
    fov: Annotated[float, Field(gt=0, lt=180)] = 40
    """Vertical field of view, in degrees."""


class CaseConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    prompt: str = ""
    """What the models were asked, shown in the explorer."""
    images: Texts = []
    """Input pictures, as paths inside the snapshot."""
    links: dict[str, Link] = {}
    """Shown with the case's name in the explorer, such as a download or a demo."""
    groups: dict[str, str] = {}
    """The case's group under each grouping, such as `{domain: indoor}`."""
    camera: Camera | None = None
    """The view from which its scenes are first shown."""
    weight: Annotated[float, Field(gt=0)] = 1
    """What the case weighs in a mean, unless the table has a `weight` for it."""
    featured: bool = False
    """Shows the case as a live 3D card on the home page."""
    private: bool = False
    """Counts toward scores and appears nowhere."""


class TaskExample(Settings):
    """One worked example for the Task Format section. The texts are Markdown."""

    case: str = ""
    """The id of the case to show."""
    model: str = ""
    """Whose saved output to show. Defaults to the best-ranked model that has one."""
    instructions: str = ""
    """What a model is told to do."""
    inputs: str = ""
    """What it is given."""
    output: str = ""
    """What it must produce."""
    evaluator: str = ""
    """How that is scored."""


class TrackConfig(Settings):
    name: str = ""
    """The name to show. Defaults to the id."""
    description: str = ""
    """A sentence on what the track tests, shown above its board."""
    metric: str = "Score"
    """What the score is called, such as 'PSNR'."""
    column: str = ""
    """The column that holds this track's score, in a table with one column per track."""
    better: Better = "higher"
    """Which way the score is better."""
    range: tuple[Number, Number] | None = None
    """The lowest and highest possible score.

    Defaults to [0, 1] if higher is better and every score lies there, or if every score is 0 or 1.
    """
    metrics: Texts = []
    """The ids of the metrics to show, in order. Defaults to all that have values on the track."""
    rank_by: RankBy = {}
    """A metric's id, by default the first. Several, each with a weight, give a weighted mean rank."""
    against: str = ""
    """The metric on the trade-off chart's other axis. Defaults to the cost."""
    table: str = ""
    """A table that holds this track's results alone, as a path inside the snapshot."""
    replaced_by: Texts = []
    """Tables of re-runs, as `sceneboard replace` adds them. The last replaces the track's other results."""
    weights: Weights = {}
    """Columns that hold parts of the score, each with its weight. The weights sum to 1."""
    components: dict[str, str] = {}
    """Columns to show as sub-scores, each with its label. Weighted components are always shown."""
    groups: Texts = []
    """Columns that put each case in a group, such as domain or difficulty."""
    combine: Weights = {}
    """Makes this an overall track. Other tracks' ids, each with its weight. The weights sum to 1."""
    combine_ranks: bool = False
    """Combines each model's ranks on those tracks, in place of its scores."""
    reported: Annotated[Literal["exclude", "rank"], AnyCase] = "exclude"
    """`rank` lets a model with a reported total, but no cases, rank beside those that have cases."""
    cost: Annotated[Literal["median", "mean"], AnyCase] = "median"
    """How the costs of a model's cases become one number."""
    zero_cost: Annotated[Literal["unknown", "free"], AnyCase] | None = None
    """Replaces the site's `zero_cost` on this track."""
    date: Date | None = None
    """When this track's results were taken, which selects its prices. Defaults to the site's `date`."""
    cases: list[str] | None = None
    """The cases a model must finish, by default all that any model has. They may be the table's columns."""
    missing: Annotated[Literal["exclude", "zero", "skip"], AnyCase] = "exclude"
    """A model that lacks a case is not ranked, or under `zero` has an invalid trial there.

    On an overall track, `skip` ranks a model on the tracks that it has.
    """
    blocked: Annotated[Literal["exclude", "zero"], AnyCase] = "exclude"
    """A model with a blocked case is not ranked, or under `zero` has an invalid trial there."""
    invalid_score: Number | None = None
    """What an invalid trial scores. Required where 0 is not the worst score."""
    pass_score: Number | None = None
    """The score at which a run passes, for pass@k. Defaults to 1 where every run scores 0 or 1."""
    note: str = ""
    """A caveat to show under the board."""
    example: TaskExample | None = None
    """A worked example, for the home page's Task Format section."""
    scorer: str = ""
    """Computes the scores during the build.

    For outputs: `geometry`, `images`, `masks` or `judge`. For answers: `fields`, `grid3d`, `repair` or
    `code4scene`. Or the name of your own.
    """
    options: dict[str, Any] = {}
    """The settings of a scorer that measures outputs, such as `{threshold: 0.02}`."""
    scorer_hash: str = ""
    """Pins the scorer's source code. An edited scorer then refuses to run."""
    publish_answers: bool = False
    """Publishes the ground truths, the error maps, and the models' raw answers and tool steps."""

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
    """Cases whose rows are left out."""
    models: Texts = []
    """Models whose rows are left out."""
    runs: Texts = []
    """Runs whose rows are left out."""


class Hero(Settings):
    """The scene at the top of the home page. Whatever is left out is chosen from the leading model."""

    track: str = ""
    """A track's id."""
    case: str = ""
    """A case's id."""
    model: str = ""
    """A model's id."""


class Credit(Settings):
    author: str
    """Who made the files."""
    licence: str = ""
    """Their licence, such as CC BY 4.0."""
    url: Link | None = None
    """Where they come from."""


class Originals(Settings):
    """Ways to reach a scene's untouched file. Both publish it whole, metadata included."""

    download: bool = False
    """Adds a button that downloads the file, if it is a self-contained `.glb`."""
    viewer: Link | None = None
    """An outside viewer's address, in which `{url}` stands for the file's."""


class SpaceCard(Settings):
    emoji: str = "🏙️"
    """The card's icon."""
    short_description: str = ""
    """At most 60 characters. Defaults to the tagline, shortened."""
    color_from: SpaceColour = "indigo"
    """The first colour of the card's gradient."""
    color_to: SpaceColour = "gray"
    """The last colour of that gradient."""
    tags: list[str] = []
    """Tags for the Hub's search."""
    models: list[str] = []
    """The Hub ids of models to link to."""
    datasets: list[str] = []
    """The Hub ids of datasets to link to."""


def _by_id(value: Any) -> Any:
    """A plain list of ids gives each the default settings."""
    is_ids = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return {item: {} for item in value} if is_ids else value


class SiteConfig(Settings):
    """A Sceneboard snapshot's site.yaml. Every key is optional."""

    is_anonymous: ClassVar[bool] = False
    """True of the settings that `build --anonymous` works from."""

    title: str = "Leaderboard"
    """The page's heading. Text after a colon becomes a subtitle."""
    tagline: str = ""
    """The claim, in one sentence under the title."""
    date: Date | None = None
    """When the results were taken. It also chooses among dated prices."""
    url: Link | None = None
    """The site's public address, which link previews need."""
    sample: bool = False
    """Says on every page that the data is invented."""
    credit: str = ""
    """Where the data comes from, in Markdown. Shown at the foot of every page."""
    authors: Annotated[list[AuthorOrName], BeforeValidator(listed)] = []
    """Each is a name, or a name with its details."""
    venue: str = ""
    """The conference or journal."""
    links: dict[str, Link] = {}
    """Buttons under the title: paper, code, dataset or any other label."""
    bibtex: str = ""
    """The citation, shown with a copy button."""
    abstract: str = ""
    """In Markdown. `content/abstract.md` does the same."""
    teaser: TeaserOrFile | None = None
    """The figure under the title: its path, or its details. For several, write `content/teaser.md`."""
    results: bool = True
    """`false` says that this is a paper's page with no results, whatever tables the folder holds."""
    review: ReviewConfig = Field(default_factory=ReviewConfig)
    """What an anonymous build for double-blind review hides."""
    accent: Colour | None = None
    """The colour of links and of the selected tab."""
    logo: str = ""
    """A picture, as a path inside the snapshot."""
    hero: Hero = Field(default_factory=Hero)
    """The scene at the top of the home page."""
    sections: list[str] | None = None
    """The home page's sections, in order.

    Each is `leaderboard`, `task`, `featured`, `player`, `submit`, `citation`, `teaser`, `abstract`, or the
    name of a file in `content/`.
    """
    columns: dict[str, str] = {}
    """Your table's name for each column, such as `{model: method, case: scene}`.

    `variant` names a column that tells one model's settings apart.
    """
    ignore: Ignored = Field(default_factory=Ignored)
    """Columns and rows to leave out of the tables."""
    metrics: Annotated[dict[str, MetricConfig], BeforeValidator(_by_id)] = {}
    """What is measured, such as PSNR or a size. A table with one `score` needs none."""
    rounding: Rounding = "cut"
    """`cut` rounds a number toward its worse side. `nearest` rounds half up, as most papers do."""
    tracks: dict[str, TrackConfig] = {}
    """The leaderboards, each a tab of the home page."""
    compare: list[str] = []
    """Tracks to show side by side, such as access settings."""
    models: Annotated[dict[str, ModelConfig], BeforeValidator(_by_id)] = {}
    """Each model's name and other details."""
    only_listed_models: bool = False
    """Ranks only the models under `models`. Other variants of their methods become points on its curve."""
    unfinished: Annotated[Literal["list", "hide"], AnyCase] = "list"
    """`hide` leaves a model that is not ranked on a track off that track's pages, with its files."""
    methods: dict[str, MethodConfig] = {}
    """What the variants of a method have in common."""
    cases: Annotated[dict[str, CaseConfig], BeforeValidator(_by_id)] = {}
    """Each case's name, prompt and other details."""
    prices: dict[str, Prices] = {}
    """Token prices, by model. Each is one price, or a list of dated ones."""
    zero_cost: Annotated[Literal["unknown", "free"], AnyCase] = "unknown"
    """What a recorded cost of 0 means. Many tools write 0 where they know no price."""
    credits: dict[str, Credit] = {}
    """Who made the scene files, by a pattern such as `scenes/harbour/*`. The last match wins."""
    scenes: dict[str, SceneConfig] = {}
    """The up axis and unit of 3D files, by a pattern such as `scenes/*/*.obj`. The last match wins."""
    originals: Originals = Field(default_factory=Originals)
    """Offers readers the scene files as you supplied them."""
    space: SpaceCard = Field(default_factory=SpaceCard)
    """The card that stands for the site on the Hugging Face Hub."""
    submissions: SubmissionsConfig = Field(default_factory=SubmissionsConfig)
    """How other teams add their results."""
