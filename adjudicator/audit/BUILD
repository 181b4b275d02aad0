load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:programs"])

# Games to findings and counts. This and :report need no threads, files or decompression, so the
# web page can use them.
flagfall_library(
    name = "judge",
    srcs = glob(["judge/*.cc"]),
    hdrs = glob(["judge/*.h"]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//proto/flagfall/v1:audit_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

# Findings and counts to text, CSV and HTML.
flagfall_library(
    name = "report",
    srcs = glob(["report/*.cc"]),
    hdrs = glob(["report/*.h"]),
    deps = [
        ":judge",
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//adjudicator/web:page_json",
        "//adjudicator/web:page_parts",
        "//proto/flagfall/v1:audit_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

# Files, threads, checkpoints, shards and merging.
flagfall_library(
    name = "run",
    srcs = glob(["run/*.cc"]),
    hdrs = glob(["run/*.h"]),
    linkopts = ["-pthread"],
    deps = [
        ":judge",
        ":report",
        "//adjudicator/base",
        "//adjudicator/engine",
        "//adjudicator/formats",
        "//adjudicator/games:output_guard",
        "//adjudicator/notation",
        "//proto/flagfall/v1:audit_cc_proto",
        "@system//:absl",
    ],
)

alias(
    name = "audit",
    actual = ":run",
)
