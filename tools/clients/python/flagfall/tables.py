"""Arrow tables on their way into the command, and findings on their way out."""

import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from .arrow import pyarrow

_BATCH_ROWS = 2048

# The fields of a finding, as in the command's JSON.
_TEXTS = """kind file site variant fen white black date result ending reason explanation ruleCheck
    rules wronged wrongedColor correctResult speed timeControl event gameId statedEnding boardEnding
    decidingMove round whiteTeam blackTeam whiteFideId blackFideId identity"""
_NUMBERS = """fileNumber game whiteRating blackRating ratingLost ratingGained whiteRatingChange
    blackRatingChange plies deadAfterPly noChanceAfterPly"""
_TRUTHS = "rated rulesOfTheDay colorsSwapped"


def is_parquet(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) == b"PAR1"
    except OSError:
        return False


def row_group_count(path: str) -> int:
    return int(pyarrow("parquet").ParquetFile(path).num_row_groups)


def parquet_batches(path: str, row_groups: Sequence[int] | None) -> Iterator[Any]:
    file = pyarrow("parquet").ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
    # Given them all at once, pyarrow keeps what it has read of each.
    for group in range(file.num_row_groups) if row_groups is None else row_groups:
        yield from file.iter_batches(_BATCH_ROWS, [group], use_threads=False)


def batches_of(table: Any) -> Iterator[Any]:
    pa = pyarrow()
    if hasattr(table, "iloc"):
        table = pa.Table.from_pandas(table, preserve_index=any(table.index.names))
    elif hasattr(table, "scanner"):
        table = table.scanner().to_reader()
    elif not hasattr(table, "__arrow_c_stream__"):
        raise TypeError(f"source: a {type(table).__name__} is neither a path nor an Arrow table")
    for batch in pa.RecordBatchReader.from_stream(table):
        for first in range(0, batch.num_rows, _BATCH_ROWS):
            yield batch.slice(first, _BATCH_ROWS)


def _flat(column: Any) -> Any:
    """As CSV can hold it. What is nested becomes JSON, in which a list of moves is still read."""
    pa = pyarrow()
    if pa.types.is_dictionary(column.type):
        column = _flat(column.dictionary).take(column.indices)
    if str(column.type).endswith("_view"):
        return column.cast(pa.large_string())
    if not pa.types.is_nested(column.type):
        return column
    values = column.to_pylist()
    return pa.array(
        [each and json.dumps(each, default=str) or None for each in values], pa.string()
    )


def write_csv(batches: Iterable[Any], sink: IO[bytes]) -> None:
    pa, csv = pyarrow(), pyarrow("csv")
    for number, batch in enumerate(batches):
        flat = pa.record_batch([_flat(column) for column in batch.columns], batch.schema.names)
        text = pa.BufferOutputStream()
        csv.write_csv(flat, text, csv.WriteOptions(include_header=number == 0))
        sink.write(text.getvalue())


@functools.cache
def _finding_schema() -> Any:
    pa = pyarrow()
    kinds = ((_TEXTS, pa.string()), (_NUMBERS, pa.int64()), (_TRUTHS, pa.bool_()))
    fields = [(name, kind) for names, kind in kinds for name in names.split()]
    return pa.schema([*fields, ("line", pa.list_(pa.string()))])


def findings_table(findings: Iterable[dict[str, Any]]) -> Any:
    rows = [{**each, "line": each.get("analysis", {}).get("line")} for each in findings]
    return pyarrow().Table.from_pylist(rows, _finding_schema())
