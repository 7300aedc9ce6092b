"""Running a command in this process."""

import io
import json
import sys

import pytest

from roundkeeper.cli.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, typed="", status=0):
        """What it printed: on standard output, or if it is to fail, on standard error."""
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "argv", ["roundkeeper", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


def lines(text):
    return [json.loads(line) for line in text.splitlines()]
