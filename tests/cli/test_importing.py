import json
import subprocess
import sys

from tests.content.importing.samples import LINE


def command(*arguments, typed=""):
    program = "from roundkeeper.cli.main import main; main()"
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(line, input=typed, capture_output=True, encoding="utf-8", check=False)


def test_the_command_prints_json_and_keeps_what_it_read():
    done = command("import", "-", "--json", "--keep", typed=LINE + "; SA croak")
    found = json.loads(done.stdout)
    (newt,) = found["creatures"]
    assert (newt["name"], newt["ac"], newt["hd"]) == ("Bog Newt", 6, "2+1")
    assert [attack["damage"] for attack in newt["attacks"]] == ["1d4", "1d6+1"]
    assert found["unread"] == ["Bog Newt: special attacks: croak"]
    assert command("bestiary", "newt").stdout.startswith("Bog Newt (yours)")


def test_the_command_names_a_bad_file_with_status_2(tmp_path):
    (path := tmp_path / "none.txt").touch()
    done = command("import", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"roundkeeper: {path}: it is empty\n"
