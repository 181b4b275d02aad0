load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "prover",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = ["//adjudicator:above_prover"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)
