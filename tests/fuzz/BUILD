load("//third_party:cc.bzl", "flagfall_fuzzer", "flagfall_library")

flagfall_library(
    name = "checks",
    srcs = ["checks.cc"],
    hdrs = ["checks.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/formats",
        "//adjudicator/notation",
    ],
)

[flagfall_fuzzer(
    name = reader + "_fuzzer",
    srcs = [reader + "_fuzzer.cc"],
    deps = [":checks"],
) for reader in [
    "fen",
    "json",
    "pgn",
    "san",
]]
