load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "material",
    srcs = glob(["*.cc"]) + ["horde_table.inc"],
    hdrs = glob(["*.h"]),
    visibility = ["//adjudicator:above_material"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)

exports_files(
    ["horde_table.inc"],
    visibility = ["//tests:__subpackages__"],
)
