load("//third_party:cc.bzl", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "packing",
    srcs = ["packing.cc"],
    hdrs = ["packing.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//adjudicator/formats",
        "//third_party:archive",
        "//third_party:bz2",
        "//third_party:zlib",
        "//third_party:zstd",
    ],
)

flagfall_test(
    name = "formats_test",
    srcs = [
        "blocks_test.cc",
        "forms_test.cc",
        "games_test.cc",
        "text_stream_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        ":packing",
        "//adjudicator/board",
        "//adjudicator/formats",
        "//adjudicator/notation",
        "//tests/fuzz:checks",
        "//tests/support:random_positions",
    ],
)
