"""A seeded random walk over a page's controls, to check that the address alone decides the view."""

import random
import time

_WORDS = ("", "a", "e", "1", "no such thing")
_PATIENCE_SECONDS = 10
# Behind a modal dialog nothing can be pressed.
_USABLE = """controls => controls.flatMap((control, at) => {
  const isCovered = document.querySelector(':modal') && !control.closest(':modal');
  return control.checkVisibility({visibilityProperty: true}) && !control.disabled && !isCovered ? [at] : [];
})"""


def random_walk(page, address, *, controls, view, seed, steps=25, moves=()):
    """Open `address` in Chromium and take random steps. Gives the addresses that the walk reached.

    `controls` lists CSS selectors for things that stay on the page. A step takes one selector, then one of
    its matches. `moves` are further steps, such as a drag. Each is called with the page and a
    `random.Random`, and returns False if it does not apply.
    `view(page)` waits until the page has settled, and gives all that a reader sees as plain data.

    After each step, a fresh tab at the same address must give the same view. Now and then, and at the end,
    Back must give the address and the view that were left.
    """
    chance, trail, left, reached = random.Random(seed), [], {}, set()
    twin = page.context.new_page()
    twin.set_viewport_size(page.viewport_size)
    page.goto(address)
    start = _place_in_history(page)

    def go_back():
        trail.append("Back")
        wanted = _place_in_history(page) - 1
        # Back to another document may end this one before it has answered.
        page.evaluate("void setTimeout(() => history.back())")
        page.wait_for_function("wanted => navigation.currentEntry.index === wanted", arg=wanted)
        _agree(lambda: _look(page, view), lambda: left[wanted], f"Back differs after {trail}")

    def reloaded():
        view(page)
        if _address(twin) != _address(page):
            twin.goto("about:blank")
            twin.goto(_address(page))
        return _look(twin, view)

    for step in range(steps + 1):
        if step and _place_in_history(page) > start and chance.random() < 0.15:
            go_back()
        elif step:
            trail.append(_step(page, chance, controls, moves))
        twin.goto("about:blank")
        seen = _agree(lambda: _look(page, view), reloaded, f"A reload differs after {trail}")
        left[_place_in_history(page)] = seen
        reached.add(seen["address"])
    twin.close()
    while _place_in_history(page) > start:
        go_back()
    return reached


def _address(page):
    return page.evaluate("location.href")


def _place_in_history(page):
    return page.evaluate("navigation.currentEntry.index")


def _look(page, view):
    return {"view": view(page), "address": _address(page)}


def _agree(actual, expected, message):
    """Looks again for a while, as a page may still be drawing, or about to write its address."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while (wanted := expected()) != (seen := actual()) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert seen == wanted, f"{message}\nseen:   {seen}\nwanted: {wanted}"
    return seen


def _step(page, chance, controls, moves):
    """Uses one control or makes one move, and says which."""
    for choice in chance.sample([*controls, *moves], len(controls) + len(moves)):
        if callable(choice):
            if choice(page, chance) is not False:
                return choice.__name__
        elif usable := page.locator(choice).evaluate_all(_USABLE):
            at = chance.choice(usable)
            return f"{choice} [{at}] {_use(page, page.locator(choice).nth(at), chance)}".strip()
    raise AssertionError("The page has no usable control.")


def _use(page, control, chance):
    kind = control.evaluate("control => control.type")
    if kind == "select-one":
        return control.select_option(index=chance.randrange(control.locator("option").count()))[0]
    if kind in ("text", "search"):
        control.fill(word := chance.choice(_WORDS))
        return repr(word)
    control.click()
    options = page.locator(".picker-menu [role=option]")
    if not options.count():
        return ""
    option = options.nth(chance.randrange(min(options.count(), 8)))
    label = option.inner_text()
    option.dispatch_event("click")
    return repr(label)
