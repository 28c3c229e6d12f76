"""Names models, tracks and columns for display."""

from collections import Counter
from collections.abc import Iterable

from sceneboard.model.settings import ModelConfig, SiteConfig
from sceneboard.standings.board import Model


def heading(name: str) -> str:
    """An id as a title: 'text_to_scene' is 'Text to scene'."""
    return name[:1].upper() + name[1:].replace("_", " ")


def label_models(ids: Iterable[str], config: SiteConfig) -> dict[str, Model]:
    """A label gains the agent only where the agents differ, and the id only where nothing else does."""
    unlisted = ModelConfig()
    settings = {model: _with_method(config.models.get(model, unlisted), config) for model in ids}
    agents_differ = len({model.agent for model in settings.values()}) > 1

    def label(model_id: str, model: ModelConfig) -> str:
        details = ", ".join(filter(None, (model.agent if agents_differ else "", model.effort)))
        return (model.name or model_id) + (f" ({details})" if details else "")

    labels = {model_id: label(model_id, model) for model_id, model in settings.items()}
    uses = Counter(labels.values())
    return {
        model_id: Model(
            model_id,
            settings[model_id].name or model_id,
            text if uses[text] == 1 else f"{text} [{model_id}]",
            settings[model_id],
            method_name(settings[model_id].method, config),
        )
        for model_id, text in labels.items()
    }


def _with_method(model: ModelConfig, config: SiteConfig) -> ModelConfig:
    """A variant has its method's settings, wherever it has none of its own."""
    method = config.methods.get(model.method)
    if method is None:
        return model
    inherited = {key: getattr(model, key) or value for key, value in method if key != "name"}
    return model.model_copy(update=inherited | {"links": method.links | model.links})


def method_name(method: str, config: SiteConfig) -> str:
    """The name of a method's curve."""
    return (config.methods[method].name if method in config.methods else "") or method
