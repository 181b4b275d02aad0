"""Verdicts for whole columns, in the C library."""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

from .arrow import pyarrow
from .library import REFUSED, Texts, library
from .position import analyze, own_engine
from .questions import is_white

# Few enough that Ctrl-C is soon heard, and that threads finish together.
_ROWS_A_CALL = 2048
_VERDICTS = [None, "winnable", "unwinnable", "undetermined", None, None]
_NULL = len(_VERDICTS) - 1


class _Column:
    """Arrow's large strings, or one text for every row."""

    def __init__(self, name: str, values: Any, rows: int | None = None) -> None:
        pa = pyarrow()
        self.is_constant = rows is not None and (
            isinstance(values, str) or not hasattr(values, "__len__")
        )
        if self.is_constant:
            values = [values.as_py() if isinstance(values, pa.Scalar) else values]
        elif isinstance(values, str):
            raise TypeError(f"{name}: this is one text, not a column")
        try:
            if hasattr(values, "__arrow_c_stream__") and not hasattr(values, "iloc"):
                array = pa.chunked_array(values)
            else:
                array = pa.array(values, from_pandas=True)
        except (pa.ArrowException, TypeError) as error:
            raise TypeError(f"{name}: {error}") from error
        if pa.types.is_boolean(array.type) and name == "sides":
            array = pyarrow("compute").if_else(array, "white", "black")
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        if array.null_count < len(array) and "string" not in str(kind).partition("<")[0]:
            raise TypeError(f"{name}: the column holds {array.type}, not text")
        if kind != array.type:
            array = pa.chunked_array(
                [
                    part.dictionary.cast(pa.large_string()).take(part.indices)
                    for part in getattr(array, "chunks", [array])
                ],
                pa.large_string(),
            )
        array = array.cast(pa.large_string())
        self.array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        if rows is not None and not self.is_constant and len(array) != rows:
            raise ValueError(f"{name}: there are {len(array)} rows, but {rows} FENs")

    def from_row(self, row: int) -> Texts:
        _, offsets, data = self.array.buffers()
        first = self.array.offset + (0 if self.is_constant else row)
        return Texts(data.address if data else None, offsets.address + 8 * first, self.is_constant)

    def at(self, row: int) -> Any:
        return self.array[0 if self.is_constant else row].as_py()


def verdicts(
    fens: Any,
    sides: Any,
    variants: Any = "",
    *,
    threads: int = 1,
    errors: Literal["raise", "null"] = "raise",
    max_nodes: int = 0,
) -> Any:
    """Whether each side can still win: Arrow strings, "winnable", "unwinnable" or "undetermined".

    A column is a list, or one of Arrow, pandas or Polars. `sides` and `variants` may also be one
    value for all rows. A row with a null gives a null. A bad row raises ValueError with its index,
    or with errors="null" gives a null.
    """
    if errors not in ("raise", "null"):
        raise ValueError(f'errors: {errors!r} is not "raise" or "null"')
    if threads < 1:
        raise ValueError(f"threads: {threads} is less than 1")
    pa, compute = pyarrow(), pyarrow("compute")
    columns = [_Column("fens", fens)]
    rows = len(columns[0].array)
    if isinstance(sides, str | int):
        sides = is_white(sides, "sides")
    columns += [_Column("sides", sides, rows), _Column("variants", variants, rows)]
    is_null = columns[0].array.is_null()
    for column in columns[1:]:
        nulls = column.array.is_null()
        is_null = compute.or_(is_null, nulls[0] if column.is_constant else nulls)
    if rows == 0:
        return pa.array([], pa.string())
    marks = compute.if_else(is_null, pa.scalar(_NULL, pa.int8()), pa.scalar(0, pa.int8()))
    codes = bytearray(marks.buffers()[1][:rows])
    address = ctypes.addressof(ctypes.c_char.from_buffer(codes))

    def decide(first: int) -> None:
        count = min(_ROWS_A_CALL, rows - first)
        texts = [column.from_row(first) for column in columns]
        library().flagfall_verdicts(own_engine().handle, count, *texts, max_nodes, address + first)
        if errors == "raise" and (row := codes.find(REFUSED, first, first + count)) >= 0:
            fen, side, variant = (column.at(row) for column in columns)
            try:
                analyze(fen, side, variant=variant, max_nodes=1)
            except ValueError as error:
                raise ValueError(f"row {row}: {error}") from None
            raise MemoryError(f"row {row}: the search needs more memory")

    with ThreadPoolExecutor(threads) as pool:
        for _ in (map if threads == 1 else pool.map)(decide, range(0, rows, _ROWS_A_CALL)):
            pass
    indices = pa.Array.from_buffers(pa.int8(), rows, [None, pa.py_buffer(codes)])
    return pa.array(_VERDICTS, pa.string()).take(indices)
