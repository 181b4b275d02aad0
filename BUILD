load("@rules_cc//cc:defs.bzl", "cc_library")

exports_files([
    "LICENSE",
    "README.md",
    "docs/proofs.md",
])

alias(
    name = "flagfall",
    actual = "//adjudicator/cli:flagfall",
    visibility = ["//visibility:public"],
)

# For other workspaces: adjudicator/engine/engine.h in C++20, or adjudicator/capi/flagfall.h in C.
cc_library(
    name = "engine",
    visibility = ["//visibility:public"],
    deps = [
        "//adjudicator/capi",
        "//adjudicator/engine",
        "//adjudicator/notation",
    ],
)

filegroup(
    name = "manual",
    srcs = [
        "CHANGELOG.md",
        "LICENSE",
    ] + glob(["docs/**"]),
    visibility = ["//tools/package:__pkg__"],
)
