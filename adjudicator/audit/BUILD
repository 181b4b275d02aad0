load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:programs"])

# Games to findings, counts and corrections. It needs no threads, files or decompression, so the
# web page can use them.
flagfall_library(
    name = "judge",
    srcs = glob([
        "fix/*.cc",
        "judge/*.cc",
    ]),
    hdrs = glob([
        "fix/*.h",
        "judge/*.h",
    ]),
    deps = [
        "//adjudicator/base:status",
        "//adjudicator/board",
        "//adjudicator/engine",
        "//adjudicator/formats:readers",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "//adjudicator/rules",
        "//adjudicator/wording",
        "//proto/flagfall/v1:audit_cc_proto",
        "//third_party:absl",
        "//third_party:protobuf",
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
        "//adjudicator/base",
        "//adjudicator/engine",
        "//adjudicator/formats",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "//adjudicator/wording",
        "//proto/flagfall/v1:audit_cc_proto",
        "//third_party:absl",
    ],
)
