load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//tests:__subpackages__"])

flagfall_library(
    name = "positions",
    hdrs = ["positions.h"],
    deps = ["//adjudicator/notation"],
)

flagfall_library(
    name = "random_positions",
    srcs = ["random_positions.cc"],
    hdrs = ["random_positions.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
    ],
)
