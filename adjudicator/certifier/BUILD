load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "certifier",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator/engine:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:absl",
    ],
)
