from sceneboard.commands.freeze.storing import freeze

ROWS = "model,case,score,cost\nheron,a,0.9,2\nheron,b,0.8,3\ntern,a,0.5,1\ntern,b,0.45,1\n"
SITE = {"sample": True, "models": {"tern": {"name": "Tërn", "footnotes": [{"text": "A preview."}]}}}


def test_a_round_exports_the_files_of_its_day(exported, no_browser, tmp_path):
    on_the_day, _ = exported(ROWS, SITE, figures=True)
    freeze("paper", tmp_path / "src", tmp_path / "cache")
    later, _ = exported(ROWS.replace("0.9,2", "0.1,7"), {}, figures=True)
    assert all(later[name] != text for name, text in on_the_day.items())
    assert exported(None, figures=True, round_id="paper")[0] == on_the_day
