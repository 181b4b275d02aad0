load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "prover",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:doors",
        "//adjudicator:programs",
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/games:__subpackages__",
        "//adjudicator/rules:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/material",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)
