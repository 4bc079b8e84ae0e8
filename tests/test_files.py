import errno
import os

import pytest

from rnnner import RnnnerError
from rnnner.files import atomic_folder, atomic_write, refuse_overwrite


def test_the_name_changes_only_at_the_end_and_keeps_link_and_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    with atomic_write(link) as file:
        file.write(b"new")
        file.flush()
        assert target.read_text() == "old"
    assert link.is_symlink() and target.read_text() == "new"
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["link", "target"]


def test_a_full_disk_names_the_output_and_leaves_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space.*/out'"), atomic_write(tmp_path / "out") as file:
        file.write(b"new")
    assert os.listdir(tmp_path) == []


def test_a_missing_folder_names_the_output(tmp_path):
    with (
        pytest.raises(FileNotFoundError, match="absent/out'"),
        atomic_write(tmp_path / "absent/out"),
    ):
        pass


def test_a_fifo_is_written_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    reader = os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)
    with atomic_write(tmp_path / "fifo") as file:
        file.write(b"data")
    assert os.read(reader, 10) == b"data"
    os.close(reader)


def test_an_old_folder_keeps_its_other_files(tmp_path):
    (tmp_path / "mine").write_text("mine")
    with atomic_folder(tmp_path) as draft:
        (draft / "new").write_text("new")
    assert sorted(os.listdir(tmp_path)) == ["mine", "new"]


def test_an_input_is_known_under_any_name(tmp_path):
    (tmp_path / "in").write_text("")
    (tmp_path / "soft").symlink_to(tmp_path / "in")
    os.link(tmp_path / "in", tmp_path / "hard")
    for name in ("in", "soft", "hard"):
        with pytest.raises(RnnnerError, match="would overwrite an input"):
            refuse_overwrite(tmp_path / name, [tmp_path / "in"])
    refuse_overwrite(tmp_path / "other", [tmp_path / "in"])
