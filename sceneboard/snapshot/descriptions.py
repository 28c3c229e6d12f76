"""Reads content/models/<id>.md, which describes a model or a method."""

from collections.abc import Collection
from pathlib import Path

from sceneboard.files import files_under, read_text
from sceneboard.model.settings import MethodConfig, ModelConfig, SiteConfig
from sceneboard.model.trial import path_id
from sceneboard.problems import Problems

DESCRIPTIONS = "content/models"
MOST_PROSE_MEGABYTES = 2


def with_descriptions(
    config: SiteConfig, ids: Collection[str], folder: Path, problems: Problems
) -> SiteConfig:
    """`ids` are the models that have results. A file that nothing needs is not read, and so gets a note."""
    models, methods = dict(config.models), dict(config.methods)
    method_ids = {model.method for model in models.values()}
    # The search for prose reports any bad link here.
    for path in files_under(folder / DESCRIPTIONS, folder, Problems()):
        if path.suffix.lower() != ".md" or path.parent != folder / DESCRIPTIONS:
            continue
        name = path_id(path.stem)
        method, model = methods.get(name, MethodConfig()), models.get(name, ModelConfig())
        with problems.collecting():
            if name in method_ids and not method.description:
                methods[name] = method.model_copy(
                    update={"description": read_text(path, MOST_PROSE_MEGABYTES)}
                )
            elif name in ids and not model.description:
                models[name] = model.model_copy(update={"description": read_text(path, MOST_PROSE_MEGABYTES)})
    return config.model_copy(update={"models": models, "methods": methods})
