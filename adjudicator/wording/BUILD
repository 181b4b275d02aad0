load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "wording",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/audit:__subpackages__",
        "//adjudicator/report:__subpackages__",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)
