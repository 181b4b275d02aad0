load("//third_party:cc.bzl", "flagfall_library")

POSITION_FILE = [
    "delimited",
    "position_file",
]

flagfall_library(
    name = "position_file",
    srcs = [name + ".cc" for name in POSITION_FILE],
    hdrs = [name + ".h" for name in POSITION_FILE],
    visibility = ["//adjudicator:above_check"],
    deps = [
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/notation",
        "@system//:absl",
    ],
)
