load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library")

package(default_visibility = ["//tests:__subpackages__"])

flagfall_library(
    name = "child_process",
    srcs = ["child_process.cc"],
    hdrs = ["child_process.h"],
    deps = [
        "//adjudicator/daemon:wire",
        "@system//:absl",
    ],
)

flagfall_binary(
    name = "load",
    srcs = [
        "driver.cc",
        "driver.h",
        "main.cc",
        "workload.cc",
        "workload.h",
    ],
    deps = [
        ":child_process",
        "//adjudicator/check:position_file",
        "//adjudicator/daemon",
        "//adjudicator/daemon:convert",
        "//adjudicator/daemon:wire",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//tools/flagfall:command",
        "@system//:absl",
    ],
)
