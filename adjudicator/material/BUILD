load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "material",
    srcs = glob(["**/*.cc"]) + ["horde/table.inc"],
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/certifier:__subpackages__",
        "//adjudicator/check:__subpackages__",
        "//adjudicator/engine:__subpackages__",
        "//adjudicator/forced:__subpackages__",
        "//adjudicator/prover:__subpackages__",
    ],
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)

exports_files(
    ["horde/table.inc"],
    visibility = ["//tests:__subpackages__"],
)
