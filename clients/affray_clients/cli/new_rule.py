"""`affray new-rule`."""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from affray.errors import Invalid
from affray.loading import installed
from affray.names import loose
from affray_clients.cli.output import say

_TEMPLATES = Path(__file__).with_name("rule_template")
_NAME = re.compile(r"[a-z][a-z0-9]{0,29}(_[a-z0-9]{1,20}){0,5}")


def new_rule(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The rule's name, and its new folder.")],
) -> None:
    """Start a package with a working rule and its tests."""
    rule = re.sub(r"[\s-]+", "_", name.strip().lower())
    if not _NAME.fullmatch(rule):
        raise Invalid(f"{name!r} cannot name a rule: use a few words of letters and digits, like steady_aim")
    # The prefix keeps a rule called `random` from standing in for Python's own module.
    module = f"affray_{rule}"
    if loose(rule) in map(loose, (*installed().rules, *installed().broken)) or find_spec(module):
        raise Invalid(f"the name {rule} is taken by something installed; choose another")
    folder = Path(rule)
    files = {
        "pyproject.toml.in": "pyproject.toml",
        "README.md.in": "README.md",
        "rule.py.in": f"{module}/__init__.py",
        "test_rule.py.in": f"tests/test_{rule}.py",
    }
    try:
        folder.mkdir()
        for template, made in files.items():
            text = Template((_TEMPLATES / template).read_text("utf-8")).substitute(rule=rule, module=module)
            (folder / made).parent.mkdir(exist_ok=True)
            (folder / made).write_text(text, "utf-8")
    except FileExistsError:
        raise Invalid(f"{folder} exists already; choose another name, or move it") from None
    except OSError as error:
        raise Invalid(f"{folder}: {error.strerror}") from None
    say(
        f"The rule is in {folder / module / '__init__.py'}. To install it beside Affray, test it and play it:"
    )
    say(f'  pip install -e "./{rule}[test]"\n  pytest {rule}\n  affray serve --with {rule}')
