load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "games",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/audit:__subpackages__",
        "//adjudicator/check:__subpackages__",
        "//adjudicator/report:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//third_party:absl",
    ],
)
