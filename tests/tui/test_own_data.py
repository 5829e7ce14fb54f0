from textual import events

from tests.support import synchronously
from tests.tui.driving import act, app_for, shown
from tutor.course.request import Request, UnclearFile
from tutor.patterns.database import Database
from tutor.readers.options import Options

UNCLEAR = "1, 7, 15\n2, 1, 19\n3, 1, 7"


async def paste(pilot, text):
    await act(pilot, "o")
    pilot.app.post_message(events.Paste(text))
    await act(pilot, "end")


@synchronously
async def test_from_a_pasted_table_to_the_player_and_back():
    async with app_for().run_test() as pilot:
        await paste(pilot, "TID\tItems\rT1\tmilk [organic], a[/]b\rT2\t牛奶\x1b[2J, a[/]b")
        assert "2 transactions, 3 items" in shown(pilot.app)
        assert "milk [organic] · a[/]b" in shown(pilot.app)
        assert "\x1b" not in shown(pilot.app)
        await act(pilot, "ctrl+r", "up", "right", "down", "2", "enter")
        await act(pilot, "end")
        assert pilot.app.screen.control.run.request.algorithm != "apriori"
        assert "{a[/]b}" in shown(pilot.app)
        await act(pilot, "escape", "escape", "o")
        assert "T1  milk [organic]" in shown(pilot.app)


@synchronously
async def test_two_readings_are_previewed_and_asked_about():
    async with app_for().run_test() as pilot:
        await paste(pilot, UNCLEAR)
        await act(pilot, "ctrl+r")
        assert all(text in shown(pilot.app) for text in ("Is column 1 an id or an item?", "1  7 · 15", "1  1 · 7 · 15"))
        await act(pilot, "down", "enter", "1", "enter")
        assert pilot.app.screen.control.run.problem.database.baskets[0] == ("1", "7", "15")


@synchronously
async def test_an_unclear_file_from_the_command_line_is_asked_about():
    request = Request("dhp", Database([]), "week4.csv", "2")
    async with app_for(UnclearFile(UNCLEAR.encode(), Options(), request)).run_test() as pilot:
        await act(pilot, "1")
        await act(pilot, "enter")
        assert "DHP: hashing and pruning · week4.csv" in shown(pilot.app)


@synchronously
async def test_picking_files_keeps_what_was_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week4").mkdir()
    (tmp_path / "week4" / "shop.csv").write_text("tea,jam\nTea")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    async with app_for().run_test() as pilot:
        await paste(pilot, "my own text")
        await act(pilot, "ctrl+o", "enter")
        assert "binary file" in shown(pilot.app)
        await act(pilot, "ctrl+o", *"wee", "tab", "enter", "enter")
        assert "2 transactions, 2 items" in shown(pilot.app)
        await act(pilot, "tab", "tab", "right")
        assert "2 transactions, 3 items" in shown(pilot.app)
        assert "my own text" in shown(pilot.app)
