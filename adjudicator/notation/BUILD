load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "notation",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/forced:__subpackages__",
        "//adjudicator/formats:__subpackages__",
        "//adjudicator/games:__subpackages__",
        "//adjudicator/material:__subpackages__",
        "//adjudicator/protocol:__subpackages__",
        "//adjudicator/prover:__subpackages__",
        "//adjudicator/report:__subpackages__",
        "//adjudicator/rules:__subpackages__",
        "//adjudicator/wording:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//third_party:absl",
    ],
)
