import base64
import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from sceneboard.browser.chromium import chromium
from sceneboard.problems import InputError
from tests.export.inputs import AWKWARD_NAMES, METRICS, TOTALS
from tests.measuring.shapes import box, ply, png

SCORES = "model,case,score\nheron,a,0.9\nheron,b,0.5\ntern,a,0.3\ntern,b,0.6\n"
RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
_TEXT_BOXES = """() => [...document.querySelectorAll('svg, text')].map(own => own.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


def picture(colour):
    return png(np.full((16, 16, 3), colour, np.uint8))


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(svg):
    return [element.text for element in elements(svg, "text") if element.text]


def tiles(svg):
    files = (base64.b64decode(element.get("href").partition(",")[2]) for element in elements(svg, "image"))
    return [Image.open(io.BytesIO(file)) for file in files]


def colours(svg):
    return [tile.getpixel((0, 0)) for tile in tiles(svg)]


def test_bars_are_as_long_as_their_scores_and_carry_the_pages_texts(exported, no_browser):
    svg = exported("model,score\nheron,0.8009\ntern,0.2\n", figures=True)[0]["results-ranking.svg"]
    _, heron, tern = (float(rect.get("width")) for rect in elements(svg, "rect"))
    assert heron / tern == pytest.approx(4, abs=0.02)
    assert {"heron", "0.800", "tern", "0.200"} <= set(texts(svg)) and "data:font/woff2" in svg


def test_a_trade_off_puts_better_up_and_right_and_names_who_is_missing(exported, no_browser):
    svg = exported(TOTALS, METRICS, figures=True)[0]["results-psnr-vs-size.svg"]
    corners = (element.get("points").replace(",", " ").split() for element in elements(svg, "polygon"))
    tern, heron, kite = (np.array(own, float).reshape(-1, 2).mean(axis=0) for own in corners)
    assert heron[1] < tern[1] < kite[1] and tern[0] < heron[0] < kite[0]
    assert "Not shown: wren" in " ".join(texts(svg))


def test_a_break_in_a_trade_offs_axis_is_drawn(exported, no_browser):
    table = "model,score,cost\na,33,1\nb,32.5,2\nc,32,3\nd,31,4\nfar,2,2.5\n"
    (svg,) = (text for name, text in exported(table, figures=True)[0].items() if "-vs-" in name)
    assert svg.count('stroke-dasharray="5 4"') == 1


def test_the_card_is_small_and_shows_only_the_leaders(exported, no_browser):
    rows = [{"model": f"m{at}", "score": at / 10} for at in range(9)]
    svg = exported(rows, {"sample": True}, figures=True)[0]["results-leaders.svg"]
    assert len(svg) < 4000 and "m4" in texts(svg) and "m3" not in texts(svg)
    assert "The best 5 of 9 ranked models. Sample data." in texts(svg)


def test_each_picture_stands_under_its_model_and_over_its_score(exported, no_browser):
    files = {"outputs/a/heron/x.png": RED, "outputs/a/tern/x.png": GREEN, "outputs/b/tern/x.png": BLUE}
    files = {name: picture(colour) for name, colour in files.items()}
    svg = exported(SCORES, None, files, figures=True, cases=["b", "a"], models=["tern", "heron"])[0][
        "results-qualitative.svg"
    ]
    assert colours(svg) == [BLUE, GREEN, RED]
    assert texts(svg)[:9] == ["tern", "heron", "b", "0.600", "No output", "0.500", "a", "0.300", "0.900"]
    bold = [own.text for own in elements(svg, "text") if own.get("font-weight")]
    assert bold == ["tern", "heron", "0.600", "0.900"] and "camera" not in " ".join(texts(svg))


def test_a_runs_picture_has_that_runs_score(exported, no_browser):
    rows = "model,case,run,score\nheron,a,1,0.9\nheron,a,2,0.1\ntern,a,1,0.2\ntern,a,2,0.4\n"
    files = {"outputs/a/heron@2/x.png": picture(RED), "outputs/a/tern/x.png": picture(BLUE)}
    shown = texts(exported(rows, None, files, figures=True)[0]["results-qualitative.svg"])
    assert {"0.100 (run 2)", "0.300"} <= set(shown)


def test_depth_maps_of_a_case_share_one_scale(exported, no_browser):
    depths = {"heron": 1000, "tern": 500}
    files = {f"outputs/a/{own}/d.png": png(np.full((16, 16), far, np.uint16)) for own, far in depths.items()}
    heron, tern = colours(exported(SCORES, None, files, figures=True)[0]["results-qualitative.svg"])
    assert (heron[0], tern[0]) == pytest.approx((255, 128), abs=2)


def test_a_private_case_is_neither_chosen_nor_accepted(exported, no_browser):
    rows = SCORES + "heron,c,0.1\ntern,c,0.2\n"
    site = {"cases": {"a": {"private": True, "featured": True}, "c": {"private": True}}}
    files = {"outputs/a/heron/x.png": picture(RED), "outputs/b/heron/x.png": picture(BLUE)}
    assert colours(exported(rows, site, files, figures=True)[0]["results-qualitative.svg"]) == [BLUE]
    with pytest.raises(InputError, match="no public case 'a'"):
        exported(rows, site, files, figures=True, cases=["a"])


def test_gold_is_shown_only_where_the_site_publishes_it(exported, no_browser):
    files = {"outputs/a/ground-truth/x.png": picture(RED), "outputs/a/heron/x.png": picture(BLUE)}
    track = {"scorer": "images"}
    assert colours(exported(None, {"tracks": {"t": track}}, files, figures=True)[0]["t-qualitative.svg"]) == [
        BLUE
    ]
    as_input = {"tracks": {"t": track}, "cases": {"a": {"images": ["outputs/a/ground-truth/x.png"]}}}
    with pytest.raises(InputError, match="keeps secret"):
        exported(None, as_input, files, figures=True)
    public = {"tracks": {"t": track | {"publish_answers": True}}}
    assert colours(exported(None, public, files, figures=True)[0]["t-qualitative.svg"]) == [BLUE, RED]


def test_scenes_need_a_browser_and_a_note_says_so(exported, no_browser):
    files, notes = exported(SCORES, None, {"scenes/a/heron.ply": ply(*box())}, figures=True)
    assert "results-qualitative.svg" not in files and "No qualitative figure of scenes" in notes


@pytest.mark.browser
def test_scenes_share_a_camera_and_pdfs_hold_real_fonts(exported, tmp_path):
    corners, faces = box()
    scenes = {"ground-truth": corners, "heron": corners, "tern": corners / 2}
    files = {f"scenes/a/{owner}.ply": ply(own, faces) for owner, own in scenes.items()}
    svg = exported(SCORES, None, files, figures=True)[0]["results-qualitative.svg"]
    heron, tern, truth = (np.asarray(tile, int) for tile in tiles(svg))
    covered = [(abs(own - own[0, 0]).sum(axis=2) > 40).sum() for own in (heron, tern)]
    assert np.array_equal(heron, truth) and 0 < covered[1] < covered[0] / 2

    pdf = (tmp_path / "out/results-ranking.pdf").read_bytes()
    assert b"/MediaBox [0 0 240 " in pdf and b"/Count 1\n" in pdf
    assert b"/FontFile2" in pdf and b"+Inter" in pdf and b"/Type3" not in pdf and b"Date" not in pdf
    # Its own PDFs do not stand in the way of the next export.
    assert "results-ranking.pdf" in exported(SCORES)[1]


@pytest.mark.browser
def test_no_text_is_cut_off_or_overlaps_another(exported, no_browser):
    names = [*AWKWARD_NAMES, "Great Crested Grebe " * 6]
    rows = [
        {"model": name, "score": at / 20, "cost": 0.01 * 3 ** (at * 7 % 10)} for at, name in enumerate(names)
    ]
    files, _ = exported(rows, figures=True)
    with chromium() as browser:
        page = browser.new_page()
        for name in ("ranking", "score-vs-median_cost"):
            assert any(text.startswith("<script>") for text in texts(files[f"results-{name}.svg"]))
            page.set_content(files[f"results-{name}.svg"])
            page.evaluate("document.fonts.ready.then(() => {})")
            whole, *boxes = np.array(page.evaluate(_TEXT_BOXES))
            assert all((box[:2] > whole[:2] - 1).all() and (box[2:] < whole[2:] + 1).all() for box in boxes)
            for one, other in combinations(boxes, 2):
                assert (np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])).min() < 1
