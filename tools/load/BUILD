load("//third_party:cc.bzl", "flagfall_binary")

package(default_visibility = ["//tests:__subpackages__"])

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
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/cli:command",
        "//adjudicator/daemon",
        "//adjudicator/formats",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:absl",
    ],
)
