load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "enumeration",
    srcs = ["enumeration.cc"],
    hdrs = ["enumeration.h"],
    visibility = ["//tests/verifier:__pkg__"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
    ],
)

flagfall_test(
    name = "material_test",
    srcs = [
        "horde_test.cc",
        "material_test.cc",
    ],
    data = ["knight_and_two_bishops.pgn"],
    deps = [
        ":enumeration",
        "//adjudicator/formats",
        "//adjudicator/material",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)

flagfall_test(
    name = "exhaustive_test",
    srcs = ["exhaustive_test.cc"],
    data = [
        "//:docs/proofs.md",
        "//adjudicator/material:horde/table.inc",
    ],
    tags = ["no_sanitizer"],
    deps = [
        ":enumeration",
        "//adjudicator/formats",
        "//adjudicator/material",
    ],
)

flagfall_binary(
    name = "enumerate",
    srcs = ["enumerate_main.cc"],
    deps = [":enumeration"],
)

flagfall_binary(
    name = "benchmark",
    srcs = ["benchmark.cc"],
    deps = [
        "//adjudicator/material",
        "//adjudicator/notation",
        "//third_party:benchmark",
    ],
)
