exports_files([
    "LICENSE",
    "README.md",
])

alias(
    name = "flagfall",
    actual = "//tools/flagfall",
)
