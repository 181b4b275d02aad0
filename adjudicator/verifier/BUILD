load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "verifier",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator/engine:__subpackages__",
        "//adjudicator:programs",
    ],
)
