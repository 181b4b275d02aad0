load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:above_daemon"])

flagfall_library(
    name = "convert",
    srcs = ["convert.cc"],
    hdrs = ["convert.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
