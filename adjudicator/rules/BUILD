load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "rules",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/games:__subpackages__",
        "//adjudicator/protocol:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/forced:win_search",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//third_party:absl",
    ],
)
