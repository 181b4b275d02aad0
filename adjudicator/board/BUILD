load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "board",
    srcs = [
        "attacks.cc",
        "board.cc",
        "setup.cc",
    ],
    hdrs = glob(["**/*.h"]),
    visibility = ["//adjudicator:above_board"],
    deps = ["@system//:absl"],
)
