load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library")

flagfall_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    visibility = ["//adjudicator:programs"],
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
        "//adjudicator/audit",
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/check",
        "//adjudicator/daemon",
        "//adjudicator/engine",
        "//adjudicator/forced:tablebase",
        "//adjudicator/forced:win_search",
        "//adjudicator/formats",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/shadow",
        "//adjudicator/verifier",
        "@system//:absl",
    ],
)
