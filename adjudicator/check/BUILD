load("//third_party:cc.bzl", "flagfall_library")

POSITION_FILE = [
    "delimited",
    "position_file",
]

flagfall_library(
    name = "position_file",
    srcs = [name + ".cc" for name in POSITION_FILE],
    hdrs = [name + ".h" for name in POSITION_FILE],
    visibility = ["//adjudicator:above_check"],
    deps = [
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)

flagfall_library(
    name = "check",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in POSITION_FILE],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [name + ".h" for name in POSITION_FILE],
    ),
    linkopts = ["-pthread"],
    visibility = ["//adjudicator:above_check"],
    deps = [
        ":position_file",
        "//adjudicator/archive",
        "//adjudicator/audit:judgement",
        "//adjudicator/board",
        "//adjudicator/daemon:descriptor",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/rules:lichess_questions",
        "@system//:absl",
    ],
)
