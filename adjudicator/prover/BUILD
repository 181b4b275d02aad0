load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "prover",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/rules:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)
