load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "shadow",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:programs",
    ],
)
