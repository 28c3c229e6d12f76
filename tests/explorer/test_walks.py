from tests.explorer.visits import settled
from tests.random_walk import random_walk


def shown(page):
    settled(page)
    return page.locator("#view h2, #view h3").all_inner_texts()


def test_a_walk_over_the_explorer_survives_reloads_and_back(page, site):
    controls = ["#tracks button", "#views button", ".picker > button"]
    assert (
        len(
            random_walk(
                page,
                f"{site}cases.html?track=error&case=village",
                controls=controls,
                view=shown,
                seed=1,
                steps=6,
            )
        )
        > 2
    )
