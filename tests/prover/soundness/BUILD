load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "fuzzer",
    srcs = [
        "analyzers.cc",
        "breeder.cc",
        "examiner.cc",
        "plain_search.cc",
    ],
    hdrs = glob(["*.h"]),
    visibility = ["//tests/verifier:__pkg__"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/certifier",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/verifier",
        "//tests/support:positions",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)

flagfall_binary(
    name = "soundness",
    srcs = ["main.cc"],
    deps = [
        ":fuzzer",
        "//adjudicator/cli:command",
        "//adjudicator/formats",
    ],
)

flagfall_test(
    name = "soundness_test",
    srcs = glob(["*_test.cc"]),
    deps = [":fuzzer"],
)
