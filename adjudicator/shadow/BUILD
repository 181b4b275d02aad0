load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "shadow",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator/base",
        "//adjudicator/formats",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//proto/flagfall/v1:shadow_cc_proto",
        "//third_party:absl",
    ],
)
