load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "lichess_questions",
    srcs = [
        "lichess_horde_table.cc",
        "lichess_questions.cc",
    ],
    hdrs = [
        "lichess_horde_table.h",
        "lichess_questions.h",
    ],
    visibility = ["//adjudicator:above_rules"],
    deps = ["//adjudicator/board"],
)

flagfall_library(
    name = "rules",
    srcs = glob(
        ["*.cc"],
        exclude = ["lichess_*"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["lichess_*"],
    ),
    visibility = ["//adjudicator:above_rules"],
    deps = [
        ":lichess_questions",
        "//adjudicator/board",
        "//adjudicator/forced:win_search",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "@system//:absl",
    ],
)
