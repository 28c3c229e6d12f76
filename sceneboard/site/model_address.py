"""Where a model's page is."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

if TYPE_CHECKING:  # Importing it loads pandas, which `qa` does not need.
    from sceneboard.standings.board import Model

MODELS_PAGE = "models.html"


def model_address(model: "Model") -> str:
    """From the top of the site. The id is in the query, so any id is safe, and nothing else moves it."""
    return f"{MODELS_PAGE}?{urlencode({'id': model.id})}"
