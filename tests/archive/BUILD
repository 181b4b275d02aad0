load("//third_party:cc.bzl", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "packing",
    srcs = ["packing.cc"],
    hdrs = ["packing.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//adjudicator/archive",
        "@system//:bz2",
        "@system//:zlib",
        "@system//:zstd",
    ],
)

flagfall_test(
    name = "archive_test",
    srcs = [
        "blocks_test.cc",
        "games_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        ":packing",
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/notation",
        "//tests/fuzz:checks",
        "//tests/support:random_positions",
    ],
)
