exports_files([
    "LICENSE",
    "README.md",
    "docs/proofs.md",
])

alias(
    name = "flagfall",
    actual = "//adjudicator/cli:flagfall",
)

filegroup(
    name = "manual",
    srcs = [
        "CHANGELOG.md",
        "LICENSE",
    ] + glob(["docs/**"]),
    visibility = ["//tools/package:__pkg__"],
)
