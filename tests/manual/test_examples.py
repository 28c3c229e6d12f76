"""The manual's settings, commands and worked examples are those of the real program."""

import ast
import inspect
import io
import re
import shlex
import subprocess
from contextlib import redirect_stderr, redirect_stdout

import click
import pytest

import sceneboard
from sceneboard import cli
from sceneboard.snapshot.site_file import read_site_config
from tests.manual.reading import DOCS, PAGES, ROOT, code_blocks, follow, spans


def blocks(*languages):
    return [
        (page, text) for page in PAGES for language, text, _ in code_blocks(page) if language in languages
    ]


def cases(found):
    return [pytest.param(text, id=f"{page.stem}: {text.splitlines()[0][:40]}") for page, text in found]


@pytest.mark.parametrize("text", cases(blocks("yaml")))
def test_settings_are_valid(tmp_path, text):
    (tmp_path / "site.yaml").write_text(text, encoding="utf-8")
    if "'?'" in text:
        with pytest.raises(sceneboard.InputError, match="still open"):
            read_site_config(tmp_path)
    else:
        assert read_site_config(tmp_path).model_fields_set


def parse(line):
    """Goes no further than Click's parser, because some options act as soon as they are processed."""
    _, name, *arguments = shlex.split(line, comments=True)
    command = cli.sceneboard.get_command(None, name)
    context = click.Context(command)
    values, left_over, _ = command.make_parser(context).parse_args(arguments)
    assert not left_over
    return context, {key: value for key, value in values.items() if isinstance(value, str | list | tuple)}


TYPED = [
    (page, line)
    for page, text in blocks("sh", "console")
    for line in re.findall(r"^(?:\$ )?(sceneboard .+)", text, re.MULTILINE)
]
MENTIONED = [
    (page, span.content)
    for page in PAGES
    for span in spans(page)
    if span.type == "code_inline" and re.match("sceneboard [a-z]", span.content)
]


@pytest.mark.parametrize("line", cases(TYPED))
def test_a_command_to_type_is_complete(line):
    context, values = parse(line)
    for parameter in context.command.params:
        if parameter.name in values:
            parameter.type_cast_value(context, values[parameter.name])
        else:
            assert not parameter.required, f"it lacks {parameter.name}"


@pytest.mark.parametrize("line", cases(MENTIONED))
def test_a_command_in_a_sentence_has_those_options(line):
    parse(line)


def test_the_functions_have_the_arguments_shown():
    texts = [span.content for span in spans(DOCS / "python.md") if span.type == "code_inline"]
    calls = [text for text in texts if re.fullmatch(r"\w+\(.+\)", text)]
    assert calls
    for text in calls:
        call = ast.parse(text.replace(", ...", ""), mode="eval").body
        real = inspect.signature(getattr(sceneboard, call.func.id)).parameters
        assert [argument.id for argument in call.args] == list(real)[: len(call.args)], text
        for keyword in call.keywords:
            assert real[keyword.arg].default == ast.literal_eval(keyword.value), text


# The tutorial needs a browser and a Hub, so it has a test of its own.
WORKED = sorted({page.name for page, _ in blocks("console")} - {"tutorial.md"})


@pytest.mark.parametrize("name", WORKED)
def test_a_worked_example_does_what_it_shows(tmp_path, monkeypatch, name):
    def shell(line):
        program, *arguments = shlex.split(line, comments=True)
        if program != "sceneboard":
            return subprocess.run(["sh", "-c", line], capture_output=True, text=True, check=True).stdout
        # A process for each command would spend most of its time on imports.
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            assert not cli.sceneboard(arguments, standalone_mode=False)
        return printed.getvalue()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    follow(DOCS / name, tmp_path, shell)
