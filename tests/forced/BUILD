load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/forced:tablebase",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//third_party:absl",
    ],
)

flagfall_binary(
    name = "oracle",
    srcs = ["oracle.cc"],
    deps = [
        ":comparison",
        "//adjudicator/cli:command",
    ],
)

flagfall_test(
    name = "forced_test",
    srcs = [
        "all_unmoves.h",
        "labelling_test.cc",
        "win_search_test.cc",
    ],
    # Under sanitizers it would outlast all the other tests.
    shard_count = 3,
    deps = [
        ":comparison",
        "//adjudicator/forced:win_search",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)

flagfall_test(
    name = "four_men_test",
    srcs = ["four_men_test.cc"],
    tags = ["no_sanitizer"],
    deps = [":comparison"],
)

# buildifier: disable=native-sh-test
sh_test(
    name = "commands_test",
    srcs = ["commands_test.sh"],
    args = ["$(location //adjudicator/cli:flagfall)"],
    data = ["//adjudicator/cli:flagfall"],
)
