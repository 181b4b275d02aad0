load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "notation",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//adjudicator:above_notation"],
    deps = [
        "//adjudicator/board",
        "@system//:absl",
    ],
)
