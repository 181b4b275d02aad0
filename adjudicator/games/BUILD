load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "games",
    srcs = glob(
        ["*.cc"],
        exclude = ["output_guard.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["output_guard.h"],
    ),
    visibility = [
        "//adjudicator:programs",
        "//adjudicator/audit:__subpackages__",
        "//adjudicator/check:__subpackages__",
        "//adjudicator/report:__subpackages__",
    ],
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "@system//:absl",
    ],
)

flagfall_library(
    name = "output_guard",
    srcs = ["output_guard.cc"],
    hdrs = ["output_guard.h"],
    visibility = [
        "//adjudicator:front_ends",
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator/base",
        "//adjudicator/formats",
        "@system//:absl",
    ],
)
