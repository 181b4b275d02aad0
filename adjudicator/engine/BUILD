load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "engine",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/games:__subpackages__",
        "//adjudicator/protocol:__subpackages__",
        "//adjudicator/report:__subpackages__",
        "//adjudicator/wording:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/certifier",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/verifier",
        "//third_party:absl",
    ],
)
