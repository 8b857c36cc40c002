import os
import stat
from pathlib import Path

import pytest

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.io.output import holding_folder, open_output, write_bytes, write_text


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_draft_has_the_mode_of_the_file_that_it_replaces(write, mode):
    (path := write("out", "old")).chmod(mode)
    with open_output(path) as stream:
        stream.write("new")
        assert [stat.S_IMODE(one.stat().st_mode) for one in path.parent.iterdir()] == [mode, mode]
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_link_stays_a_link(write, tmp_path):
    (link := tmp_path / "link").symlink_to(write("out", "old"))
    write_text(link, "new")
    assert (link.is_symlink(), (tmp_path / "out").read_text()) == (True, "new")


def test_a_write_protected_file_is_refused(write, monkeypatch):
    (path := write("out", "old")).chmod(0o444)
    if os.access(path, os.W_OK):  # root may write anything
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="write-protected"):
        write_text(path, "new")
    assert path.read_text() == "old"


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="this system has no /dev/fd")
def test_an_open_file_is_written_where_it_stands(write, tmp_path):
    with (path := write("log", "old\n")).open("a") as log:
        (link := tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        write_text(f"/dev/fd/{log.fileno()}", "one\n")
        write_text(link, "two\n")
    assert path.read_text() == "old\none\ntwo\n"


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("no/such", "a folder that exists"),
        ("file/x", "a folder that exists"),
        (".", "not a folder"),
    ],
)
def test_a_place_that_cannot_be_written_is_named(write, tmp_path, name, cure):
    write("file", "")
    with pytest.raises(InputError, match=cure) as caught:
        write_bytes(tmp_path / name, b"x")
    assert caught.value.path == str(tmp_path / name)


def test_a_folder_is_held_by_one_run_at_a_time(tmp_path):
    folder = tmp_path / "model"
    with holding_folder(folder):
        for _ in range(2):
            with pytest.raises(CmtreesError, match="another run"), holding_folder(folder):
                pass
    assert not folder.exists()
    with holding_folder(folder):
        write_text(folder / "kept", "x")
    assert [path.name for path in folder.iterdir()] == ["kept"]
