"""pyarrow, which only columns and tables need."""

import importlib
from typing import Any


def pyarrow(module: str = "") -> Any:
    try:
        return importlib.import_module(f"pyarrow.{module}" if module else "pyarrow")
    except ImportError as error:
        raise ImportError(
            "columns, tables and Parquet need pyarrow: pip install pyarrow"
        ) from error
