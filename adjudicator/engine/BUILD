load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "engine",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:doors",
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator:version",
        "//adjudicator/base:limits",
        "//adjudicator/board",
        "//adjudicator/certifier",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/verifier",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
        "@system//:rapidjson",
    ],
)
