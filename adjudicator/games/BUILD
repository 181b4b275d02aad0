load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "games",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/audit:__subpackages__",
        "//adjudicator/check:__subpackages__",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/formats",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "@system//:absl",
    ],
)
