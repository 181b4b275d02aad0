load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "daemon",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    linkopts = ["-pthread"],
    visibility = [
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator:version",
        "//adjudicator/base",
        "//adjudicator/base:limits",
        "//adjudicator/base:status",
        "//adjudicator/protocol",
        "//adjudicator/rules",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//third_party:absl",
        "//third_party:protobuf",
    ],
)
