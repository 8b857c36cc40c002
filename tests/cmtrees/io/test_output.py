import os
import stat
import sys
from pathlib import Path

import pytest

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.io.output import (
    OutputDraft,
    holding_folder,
    open_output,
    refuse_overwrites,
    write_bytes,
    write_text,
)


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


def test_what_a_kill_left_is_cleared_and_a_running_draft_is_left_alone(write, tmp_path):
    write(".out.0.part", "half of an earlier run")
    with open_output(tmp_path / "out") as stream:
        stream.write("outer")
        write_text(tmp_path / "out", "inner")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "outer"}


def test_a_draft_never_writes_through_a_link(write, tmp_path):
    (tmp_path / ".out.0.part").symlink_to(kept := write("kept", "old"))
    with pytest.raises(InputError, match="cannot write it"):
        write_text(tmp_path / "out", "new")
    assert kept.read_text() == "old"


@pytest.fixture
def no_inodes(monkeypatch):
    """As on Windows for pipes, and for the files of some disks."""

    def without_inode(read):
        return lambda *given, **named: os.stat_result(
            ((status := read(*given, **named))[0], 0, 0, *status[3:])
        )

    monkeypatch.setattr(os, "fstat", without_inode(os.fstat))
    monkeypatch.setattr(Path, "stat", without_inode(Path.stat))


def test_without_inodes_a_command_may_stand_between_two_pipes(no_inodes, monkeypatch, write):
    (first, spare), (other, second) = os.pipe(), os.pipe()
    with (
        os.fdopen(first) as source,
        os.fdopen(spare, "w"),
        os.fdopen(other),
        os.fdopen(second, "w") as sink,
    ):
        monkeypatch.setattr(sys, "stdin", source)
        monkeypatch.setattr(sys, "stdout", sink)
        refuse_overwrites(inputs=[("", "-")], outputs=[("", "-")])
        with pytest.raises(CmtreesError, match="name the same file"):
            refuse_overwrites(inputs=[], outputs=[("", "-"), ("--skipped", "-")])
    one, two = write("one", ""), write("two", "")
    refuse_overwrites(inputs=[("", one)], outputs=[("-o", two)])
    with pytest.raises(CmtreesError, match="would replace an input"):
        refuse_overwrites(inputs=[("", one)], outputs=[("-o", one)])


def test_where_an_open_file_can_be_neither_renamed_nor_removed(monkeypatch, tmp_path):
    """As on Windows."""
    import psutil
    from filelock import lock_descriptor  # noqa: F401 - it must see the real platform

    def if_closed(act):
        def run(path, *given, **named):
            if str(path) in [file.path for file in psutil.Process().open_files()]:
                raise PermissionError(13, "in use")
            return act(path, *given, **named)

        return run

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", if_closed(Path.replace))
    monkeypatch.setattr(Path, "unlink", if_closed(Path.unlink))
    with holding_folder(folder := tmp_path / "model"):
        write_text(folder / "out", "new")
        draft = OutputDraft(folder / "out", lasting=True)
        with pytest.raises(InputError, match="another run"):
            OutputDraft(folder / "out", lasting=True)
        draft.release()
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"out": "new"}
