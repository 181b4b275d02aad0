load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "pasted",
    srcs = ["pasted.cc"],
    hdrs = ["pasted.h"],
    visibility = ["//adjudicator:programs"],
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//third_party:absl",
    ],
)
