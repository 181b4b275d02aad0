load("//third_party:cc.bzl", "flagfall_fuzzer", "flagfall_library", "flagfall_test")

flagfall_library(
    name = "exercise",
    srcs = ["exercise.cc"],
    hdrs = ["exercise.h"],
    deps = [
        "//adjudicator/daemon",
        "//adjudicator/daemon:wire",
        "//proto/flagfall/v1:flagfall_cc_proto",
    ],
)

flagfall_test(
    name = "daemon_test",
    srcs = [
        "connection.cc",
        "connection.h",
        "parts_test.cc",
        "serve_test.cc",
    ],
    data = ["//tools/flagfall"],
    deps = [
        ":exercise",
        "//adjudicator:version",
        "//adjudicator/daemon",
        "//adjudicator/daemon:convert",
        "//adjudicator/daemon:wire",
        "//adjudicator/prover",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//tests/support:positions",
        "//tests/support:random_positions",
        "//tools/load:child_process",
        "@system//:absl",
    ],
)

flagfall_fuzzer(
    name = "request_fuzzer",
    srcs = ["request_fuzzer.cc"],
    deps = [":exercise"],
)
