"""The message types of the JSON clients are written out, so hold them to the .proto."""

import re
import unittest
from pathlib import Path

from flagfall import messages

ROOT = Path(__file__).parents[2]
PROTO = re.sub("//.*", "", (ROOT / "proto/flagfall/v1/flagfall.proto").read_text())
TYPESCRIPT = (ROOT / "tools/clients/typescript/src/messages.ts").read_text()

# Typed as plain maps or strings, or written inline, in at least one client.
LOOSE = {"Counts", "Latency", "Error", "ErrorCode", "Reason", "LogRecord"}


def declarations(kind):
    for name, body in re.findall(rf"^{kind} (\w+) {{\n(.*?)^}}", PROTO, re.M | re.S):
        if name not in LOOSE:
            yield name, re.findall(r"(\w+) = [1-9]", body)


def camel_case(name):
    return re.sub("_(.)", lambda match: match[1].upper(), name)


class MessageTypesTest(unittest.TestCase):
    def test_messages_have_the_same_fields(self):
        found = dict(declarations("message"))
        self.assertIn("Ruling", found)
        for name, fields in found.items():
            expected = set(map(camel_case, fields))
            self.assertEqual(set(getattr(messages, name).__annotations__), expected, name)
            body = re.search(rf"interface {name} {{(.*?)^}}", TYPESCRIPT, re.M | re.S)[1]
            self.assertEqual(set(re.findall(r"^  (\w+)\??:", body, re.M)), expected, name)

    def test_enums_have_the_same_values(self):
        found = dict(declarations("enum"))
        self.assertIn("Event", found)
        for name, values in found.items():
            self.assertEqual(list(getattr(messages, name).__args__), values)
            body = re.search(rf"type {name} =(.*?);", TYPESCRIPT, re.S)[1]
            self.assertEqual(re.findall(r'"(\w+)"', body), values)


if __name__ == "__main__":
    unittest.main()
