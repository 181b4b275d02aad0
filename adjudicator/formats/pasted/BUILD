load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "pasted",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//adjudicator:programs"],
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)
