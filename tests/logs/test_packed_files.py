"""Files that are packed, in one piece or several, whole or damaged."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pytest

from rummy_referee import BadFile, audit_logs
from tests.support.exporting import ENDINGS, drop, write, zip_of
from tests.support.storing import as_csv

PACKERS = {"gzip": gzip.compress, "bzip2": bz2.compress, "xz": lzma.compress}
ROWS = [drop(25, player=f"p{n}") for n in range(60)]


@pytest.fixture
def audit(tmp_path):
    def run(content):
        (tmp_path / "log").write_bytes(content)
        return audit_logs(tmp_path / "log")

    return run


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("ending", ENDINGS)
def test_any_format_may_be_packed_in_pieces_of_any_size(audit, tmp_path, packer, ending):
    whole = write(tmp_path / f"a{ending}", ROWS).read_bytes()
    pieces = [b"", whole[:1], whole[1:3], whole[3:]]
    assert audit(b"".join(map(PACKERS[packer], pieces))).points_overcharged == 300


def test_so_may_an_array_in_utf_16(audit):
    whole = json.dumps(ROWS, indent=1).encode("utf-16")
    assert audit(gzip.compress(whole[:1]) + gzip.compress(whole[1:])).points_overcharged == 300


@pytest.mark.parametrize("packer", ["bzip2", "xz"])
@pytest.mark.parametrize("spoil", [lambda packed: packed[:-9], lambda packed: b"?" + packed[1:]])
def test_damage_to_a_later_piece_is_not_taken_for_the_end(audit, packer, spoil):
    piece = PACKERS[packer](as_csv(ROWS).encode())
    with pytest.raises(BadFile, match="cut short or damaged"):
        audit(piece + spoil(piece))


@pytest.mark.parametrize("packer", PACKERS)
def test_a_file_that_swells_too_far_is_refused_before_any_row_is_judged(tmp_path, packer):
    rows = as_csv([drop(20)] * 20_000).encode()
    (log := tmp_path / "log").write_bytes(PACKERS[packer](rows) * (100 * 2**20 // len(rows)))
    with pytest.raises(BadFile, match="too large to read safely"):
        audit_logs(log, progress=lambda *_: pytest.fail("A row was judged."))


@pytest.mark.parametrize("method", [zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2])
def test_a_zip_of_any_method_is_read_or_said_to_be_damaged(audit, tmp_path, method):
    whole = zip_of(write(tmp_path / "a/a.csv", ROWS).parent, method=method).read_bytes()
    assert audit(whole).points_overcharged == 300
    with pytest.raises(BadFile, match=r"a\.csv is damaged"):
        audit(whole[:50] + b"\xff" * 20 + whole[70:])


def as_tar(content):
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("a.csv")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return tar.getvalue()


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (as_tar, "a tar archive"),
        (lambda content: pa.compress(content, "zstd", asbytes=True), "zstd"),
        (lambda content: pa.compress(content, "lz4", asbytes=True), "LZ4"),
        (lambda content: gzip.compress(gzip.compress(content)), "packed twice"),
    ],
)
def test_other_packing_is_named(audit, pack, cause):
    with pytest.raises(BadFile, match=rf"{cause}\. Unpack it first\.$"):
        audit(pack(as_csv(ROWS).encode()))
