from pathlib import Path

import pytest

from affray.fight_file.expectations import check_expected
from affray.fight_file.script import play, read_script
from affray.loading import installed
from affray.log.history import History
from affray.log.verify import verify


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.toml")), ids=lambda path: path.stem)
def test_a_worked_fight_comes_out_as_its_file_expects(path):
    script, history = read_script(path, installed()), History()
    list(play(script, history, installed()))
    check_expected(script.expect, history, installed(), len(script.step))
    verify(history, installed())
