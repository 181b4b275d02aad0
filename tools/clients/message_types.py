"""Reads the descriptor of flagfall.proto on stdin, and writes its JSON form as types."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet

CLIENTS = Path(__file__).parent
PREAMBLE = [
    "The messages of flagfall.proto, which documents them, in their JSON form.",
    "",
    "Written by tools/clients/generate. A field that is zero, false or empty is left out, and",
    "a 64-bit number comes as a string. A newer daemon may send more fields and enum values.",
]


class Type(NamedTuple):
    python: str
    typescript: str


TEXT = Type("str", "string")
INTEGER = Type("int", "number")
SCALARS = {
    FieldDescriptorProto.TYPE_BOOL: Type("bool", "boolean"),
    FieldDescriptorProto.TYPE_DOUBLE: Type("float", "number"),
    FieldDescriptorProto.TYPE_INT32: INTEGER,
    FieldDescriptorProto.TYPE_UINT32: INTEGER,
    FieldDescriptorProto.TYPE_FIXED64: TEXT,
    FieldDescriptorProto.TYPE_INT64: TEXT,
    FieldDescriptorProto.TYPE_UINT64: TEXT,
    FieldDescriptorProto.TYPE_STRING: TEXT,
    FieldDescriptorProto.TYPE_BYTES: TEXT,
}

# What proto3 cannot say: the fields that are always there, and types that suit the callers better.
REQUIRED = {
    "Analyze": {"winner"},
    "Analysis": {"verdict", "reason", "winner", "explanation"},
    "Error": {"code", "message"},
    "Info": {"version", "variants", "ruleBooks", "defaultRules", "threads", "counts", "latency"},
    "MatingPattern": {"fen"},
    "Ruling": {"result", "status", "statusId", "explanation", "rules"},
}
OVERRIDES = {
    "Analysis.reason": TEXT,
    "Error.code": TEXT,
    "Info.counts": Type("dict[str, str]", "Partial<Record<string, string>>"),
    "Info.latency": Type("dict[str, float]", "Partial<Record<string, number>>"),
    "Request.info": Type("dict[str, None]", "Record<string, never>"),
    "Request.maxNodes": INTEGER,
    "Ruling.result": Type(
        'Literal["1-0", "0-1", "1/2-1/2", "*"]', '"1-0" | "0-1" | "1/2-1/2" | "*"'
    ),
}


def declarations(messages: Any, enums: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A nested type's name begins with its parent's."""
    for enum in enums:
        yield prefix + enum.name, enum
    for message in messages:
        yield prefix + message.name, message
        yield from declarations(message.nested_type, message.enum_type, prefix + message.name)


class Writer:
    """Declares the types that a message needs, and then the message."""

    def __init__(self, file: Any) -> None:
        self._package = f".{file.package}."
        self._undeclared = dict(declarations(file.message_type, file.enum_type))
        self._unfinished: set[str] = set()
        self.python: list[str] = []
        self.typescript: list[str] = []

    def declare(self, name: str) -> Type:
        declaration = self._undeclared.pop(name, None)
        if hasattr(declaration, "value"):
            self._declare_enum(name, declaration)
        elif declaration:
            self._declare_message(name, declaration)
        return Type(f'"{name}"' if name in self._unfinished else name, name)

    def _declare_enum(self, name: str, enum: Any) -> None:
        values = [f'"{value.name}"' for value in enum.value if value.number != 0]
        self.python.append(f"{name} = Literal[\n" + "".join(f"    {v},\n" for v in values) + "]")
        union = "".join(f"\n  | {value}" for value in values)
        self.typescript.append(f"// prettier-ignore\nexport type {name} ={union};")

    def _declare_message(self, name: str, message: Any) -> None:
        self._unfinished.add(name)
        python = typescript = ""
        for field in message.field:
            key = field.json_name
            kind = OVERRIDES.get(f"{name}.{key}") or self._type_of(field)
            if key in REQUIRED.get(name, ()):
                python += f"\n    {key}: Required[{kind.python}]"
                typescript += f"  {key}: {kind.typescript};\n"
            else:
                python += f"\n    {key}: {kind.python}"
                typescript += f"  {key}?: {kind.typescript};\n"
        self._unfinished.remove(name)
        python = python or "\n    pass"
        self.python.append(f"class {name}(TypedDict, total=False):{python}")
        self.typescript.append(f"export interface {name} {{\n{typescript}}}".replace("{\n}", "{}"))

    def _type_of(self, field: Any) -> Type:
        name = field.type_name.removeprefix(self._package).replace(".", "")
        kind = self.declare(name) if name else SCALARS[field.type]
        if field.label == FieldDescriptorProto.LABEL_REPEATED:
            return Type(f"list[{kind.python}]", f"{kind.typescript}[]")
        return kind


def main() -> None:
    writer = Writer(FileDescriptorSet.FromString(sys.stdin.buffer.read()).file[0])
    writer.declare("Request")
    writer.declare("Response")
    docstring = '"""' + "\n".join(PREAMBLE) + '\n"""'
    imports = "from typing import Literal, Required, TypedDict"
    comment = "\n".join(f"// {line}".rstrip() for line in PREAMBLE)
    files = {
        "python/flagfall/messages.py": "\n\n\n".join([f"{docstring}\n\n{imports}", *writer.python]),
        "typescript/src/messages.ts": "\n\n".join([comment, *writer.typescript]),
    }
    for name, text in files.items():
        if "--check" not in sys.argv:
            (CLIENTS / name).write_text(text + "\n")
        elif (CLIENTS / name).read_text() != text + "\n":
            sys.exit(f"tools/clients/{name} is out of date; run tools/clients/generate")


if __name__ == "__main__":
    main()
