load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "audit",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//adjudicator:programs",
    ],
    deps = [
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats",
        "//adjudicator/games",
        "//adjudicator/games:output_guard",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/web:page_parts",
        "//proto/flagfall/v1:audit_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
