import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundkeeper import Fight, InputError
from roundkeeper.content.encounter import load_encounter, parse_encounter
from roundkeeper.content.importing.formats import read_import
from roundkeeper.content.importing.pictures import keep_picture, picture_file
from roundkeeper.grid.board import Grid
from roundkeeper.grid.sight import clear_line
from tests.content.importing.helpers import (
    HERO,
    PNG,
    SIDES,
    map_in,
    uvtt,
)
from tests.support import of

DIVIDED = [[(3, 0), (3, 4)]]
WITH_A_GAP = [[(3, 0), (3, 1)], [(3, 2), (3, 4)]]


def duel(tmp_path, ruleset, export):
    (tmp_path / "keep.dd2vtt").write_text(export)
    sides = {"a": [HERO[ruleset] | {"at": "B2"}], "b": [{"monster": "goblin archer", "at": "E2"}]}
    path = tmp_path / "fight.yaml"
    path.write_text(json.dumps({"ruleset": ruleset, "map": "keep.dd2vtt", "sides": sides}))
    return Fight.open(path, seed=1, auto=True)


def test_walls_are_measured_from_the_origin_and_clipped():
    drawn = read_import(
        uvtt((3, 2), [[(11, -50), (11, 21)], [(40, 0), (40, 90)]], origin=(10, 20))
    ).map
    assert (drawn.rows, drawn.edges) == (("...", "..."), (((0, 0), (1, 0)),))


@pytest.mark.parametrize("ruleset", ["1e", "2e", "4e"])
def test_a_thin_wall_stops_movement_and_sight(tmp_path, ruleset):
    walled, gapped = (duel(tmp_path, ruleset, uvtt(walls=walls)) for walls in (DIVIDED, WITH_A_GAP))
    for _ in range(4):
        walled.order("next")
    assert not of(walled.events(), "attack")
    assert walled.creature("Hero").at[0] in "ABC"
    assert gapped.play_out() == "a"


@given(st.floats(1.6, 4.4), st.floats(1.6, 4.4), st.floats(-0.9, 0.9))
def test_a_slanting_wall_has_no_gaps(top, bottom, kink):
    wall = [(top, 0), (3 + kink, 1.5), (bottom, 4)]
    grid = Grid(read_import(uvtt(walls=[wall])).map)
    assert not any(clear_line(grid, (0, one), (5, other)) for one in range(4) for other in range(4))


@pytest.mark.parametrize(("closed", "symbol"), [(True, "+"), (False, "/")])
@pytest.mark.parametrize("ends", [(1, 2), (0.98, 2.02), (0.7, 1.4)])
def test_a_portal_is_one_door_that_leads_through(ends, closed, symbol):
    walls = [[(3, 0), (3, ends[0])], [(3, ends[1]), (3, 4)]]
    drawn = read_import(uvtt(walls=walls, doors=[[(3, y) for y in ends]], closed=closed)).map
    assert drawn.rows == ("......", f"..{symbol}...", "......", "......")
    assert ((2, 1), (3, 1)) not in drawn.edges
    assert clear_line(Grid(drawn), (0, 1), (5, 1)) is not closed


def test_a_door_does_not_block_the_corridor_that_runs_past_it():
    drawn = read_import(uvtt(walls=[[(2, 0), (2, 4)], *WITH_A_GAP], doors=[[(3, 1), (3, 2)]])).map
    assert drawn.rows[1] == "...+.."


def test_a_map_past_the_limit_can_be_cropped_and_its_picture_stays_in_place(tmp_path):
    export = uvtt((250, 4), [[(243, 0), (243, 4)]])
    with pytest.raises(InputError, match=r"250x4 squares, over the limit.*crop A1:GR4"):
        read_import(export)
    (tmp_path / "long.uvtt").write_text(export)
    (tmp_path / "a.yaml").write_text(
        f"ruleset: 2e\nmap: {{file: long.uvtt, crop: IG2:IL3}}\n{SIDES}"
    )
    drawn = map_in(load_encounter(tmp_path / "a.yaml"))
    assert (drawn.rows, drawn.edges) == (("......",) * 2, (((2, 0), (3, 0)), ((2, 1), (3, 1))))
    picture = drawn.picture
    assert (picture.left, picture.top, picture.width, picture.height) == (-240, -1, 250, 4)
    assert picture_file(picture.key).read_bytes() == PNG


def test_the_printed_map_loads_as_the_same_map():
    found = read_import(uvtt(walls=[*WITH_A_GAP, [(0, 2), (2, 2)]], doors=[[(3, 1), (3, 2)]]), "2e")
    keep_picture(found.image)
    drawn = map_in(parse_encounter(found.as_yaml() + SIDES))
    assert (drawn.rows, drawn.edges) == (found.map.rows, found.map.edges)
    assert drawn.picture == found.map.picture


def test_only_real_pictures_are_kept_or_found():
    found = read_import(uvtt(image=b"<svg onload='x'/>"))
    assert (found.map.picture, found.image) == (None, b"")
    assert "picture" in found.unread[0]
    assert picture_file("../saves/a.png") is None


def test_a_picture_may_take_a_map_past_the_limit_for_text():
    image = PNG + bytes(8 * 1024 * 1024)
    assert read_import("\ufeff" + uvtt(image=image)).image == image
