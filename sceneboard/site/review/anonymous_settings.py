"""The settings that an anonymous site is made from."""

from typing import Any, ClassVar

from sceneboard.model.settings import Credit, SiteConfig
from sceneboard.site.review.identity import Identity

_LEFT_OUT = ("authors", "venue", "url", "bibtex", "logo", "originals", "review")


class AnonymousConfig(SiteConfig):
    is_anonymous: ClassVar[bool] = True


def anonymous_settings(config: SiteConfig, identity: Identity) -> AnonymousConfig:
    """No model or case keeps its links, since some of them usually lead to the authors."""
    kept: dict[str, Any] = {name: value for name, value in config if name not in _LEFT_OUT}
    tags = [tag for tag in config.space.tags if not identity.is_in(tag)]
    kept |= {
        "links": config.review.links,
        "models": {
            name: model.model_copy(update={"url": None, "links": {}}) for name, model in config.models.items()
        },
        "methods": {name: method.model_copy(update={"links": {}}) for name, method in config.methods.items()},
        "cases": {name: case.model_copy(update={"links": {}}) for name, case in config.cases.items()},
        "credits": {pattern: _credit(credit, identity) for pattern, credit in config.credits.items()},
        "submissions": config.submissions.model_copy(update={"repository": None}),
        "space": config.space.model_copy(update={"models": [], "datasets": [], "tags": tags}),
    }
    return AnonymousConfig.model_construct(config.model_fields_set - set(_LEFT_OUT), **kept)


def _credit(credit: Credit, identity: Identity) -> Credit:
    """Other people keep theirs, as their licences ask."""
    is_own = identity.is_in(f"{credit.author} <> {credit.url or ''}")
    return Credit(author="the authors", licence=credit.licence) if is_own else credit
