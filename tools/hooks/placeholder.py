"""A build backend (PEP 517) that makes an empty wheel.

setuptools would do, but pip would first fetch it from an index, which a CI job may not reach.
"""

import pathlib
import zipfile

NAME = "flagfall_hooks-0"
FILES = {
    "METADATA": "Metadata-Version: 2.1\nName: flagfall-hooks\nVersion: 0\n",
    "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "RECORD": "",
}


def build_wheel(wheel_directory: str, *_: object, **__: object) -> str:
    path = pathlib.Path(wheel_directory, f"{NAME}-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(f"{NAME}.dist-info/{name}", text)
    return path.name
