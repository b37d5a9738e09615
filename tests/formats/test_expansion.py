"""Small files that unpack to gigabytes, read by a process whose memory is capped."""

import io
import json
import subprocess
import sys
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
import zstandard

from claimstream.errors import InputError
from tests.formats.saved import read, save, workbook

SHARED_CELL = '<c t="s"><v>0</v></c>'
READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from claimstream.errors import InputError
from claimstream.formats.posts import read_posts
from claimstream.settings.input import InputSettings
for path in map(pathlib.Path, sys.argv[1:]):
    try:
        print(json.dumps(sum(1 for _ in read_posts(path, InputSettings()))))
    except InputError as error:
        print(json.dumps(str(error)))
"""


def parquet(column, **options):
    table = pyarrow.table({"text": column})
    pyarrow.parquet.write_table(
        table, file := io.BytesIO(), compression="zstd", store_schema=False, **options
    )
    return file.getvalue()


def repeated(text, times):
    return pyarrow.DictionaryArray.from_arrays(pyarrow.repeat(pyarrow.scalar(0, "int8"), times), [text])


def sheet_of(rows, shared="A post"):
    """A workbook with a header and then these rows of XML, in which SHARED_CELL stands for one text."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/shared.xml" ContentType="{kind}"/>'
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    with (
        zipfile.ZipFile(io.BytesIO(workbook(posts=[["text"]]))) as plain,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book,
    ):
        book.writestr("xl/shared.xml", f'<sst xmlns="{space}"><si><t>{shared}</t></si></sst>')
        for name in plain.namelist():
            part = plain.read(name).decode().replace("<Override", f"{listed}<Override", 1)
            book.writestr(name, part.replace("</sheetData>", f"{rows}</sheetData>"))
    return packed.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's data")
def test_they_are_refused_by_name_of_the_limit(tmp_path):
    frame = zstandard.compress(b"The same post again\n" * 2**20)
    files = {
        "rows.txt.zst": frame * 200,
        "one-cell.parquet": parquet(["x" * 50_000_000]),
        "one-text-in-every-row.parquet": parquet(repeated("x" * 7_000_000, 1000)),
        "rows.parquet": parquet(repeated("A post", 20_000_000), row_group_size=20_000_000),
        "cells.xlsx": sheet_of(f"<row>{'<c/>' * 10_000_000}</row>"),
        "one-text-in-every-row.xlsx": sheet_of(f"<row>{SHARED_CELL}</row>" * 1000, "x" * 7_000_000),
        "far-row.xlsx": sheet_of(f'<row r="2000000000">{SHARED_CELL}</row>'),
    }
    assert max(map(len, files.values())) < 500_000
    paths = [save(tmp_path / name, content) for name, content in files.items()]
    done = subprocess.run([sys.executable, "-c", READER, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcomes = dict(zip(files, map(json.loads, done.stdout.splitlines()), strict=True))
    assert {name: said for name, said in outcomes.items() if "MAX_EXPANSION" not in str(said)} == {}


def test_the_limit_can_be_raised(tmp_path):
    content = parquet(["One", "x" * 40_000_000, "Two"], use_dictionary=False)
    with pytest.raises(InputError, match="CLAIMSTREAM_MAX_EXPANSION"):
        read(tmp_path / "a.parquet", content)
    assert read(tmp_path / "a.parquet", content, max_expansion=10**6).texts == ["One", "Two"]


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_a_row_past_the_record_limit_costs_only_itself(tmp_path, name):
    texts = ["One", "x" * 2000, "Two"]
    content = parquet(texts) if "parquet" in name else workbook(posts=[["text"], *([text] for text in texts)])
    reading = read(tmp_path / name, content, max_record_bytes=1000)
    assert reading.texts == ["One", "Two"]
    assert ["MAX_RECORD_BYTES" in reason for _, reason in reading.rejects] == [True]
