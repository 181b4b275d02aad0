load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "archive",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    linkopts = ["-pthread"],
    visibility = ["//adjudicator:above_archive"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
        "@system//:bz2",
        "@system//:zlib",
        "@system//:zstd",
    ],
)
