load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "check",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    linkopts = ["-pthread"],
    visibility = [
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats",
        "//adjudicator/games",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//third_party:absl",
    ],
)
