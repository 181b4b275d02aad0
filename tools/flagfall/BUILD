load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library")

flagfall_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    visibility = [
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//adjudicator:version",
        "@system//:absl",
    ],
)

flagfall_binary(
    name = "flagfall",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["command.*"],
    ),
    linkopts = ["-pthread"] + select({
        "//third_party:sanitized": [],
        "//conditions:default": ["-static"],
    }),
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        "//adjudicator/archive",
        "//adjudicator/audit",
        "//adjudicator/board",
        "//adjudicator/check",
        "//adjudicator/check:position_file",
        "//adjudicator/daemon",
        "//adjudicator/daemon:convert",
        "//adjudicator/forced:tablebase",
        "//adjudicator/forced:win_search",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "@system//:absl",
    ],
)
