load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "formats",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    linkopts = ["-pthread"],
    visibility = [
        "//adjudicator:doors",
        "//adjudicator:programs",
        "//adjudicator/games:__subpackages__",
    ],
    deps = [
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
        "@system//:bz2",
        "@system//:zlib",
        "@system//:zstd",
    ],
)
